package dev.laneway.plugins.slack.fake;

import dev.laneway.sdk.Attachment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A message that a person is about to send. */
public final class Post {
    private final FakeSlack slack;
    final String channel;
    final String user;
    final List<Attachment> files = new ArrayList<>();
    final Map<String, Object> members = new HashMap<>();
    String thread = "";
    boolean isMentionFirst;
    int attempt;

    Post(FakeSlack slack, String channel, String user) {
        this.slack = slack;
        this.channel = channel;
        this.user = user;
    }

    public Post inThread(String ts) {
        thread = ts;
        return this;
    }

    public Post attach(String name, String mediaType, byte[] content) {
        files.add(Attachment.of(name, mediaType, content));
        return with("subtype", "file_share");
    }

    /** Forwards somebody's message. */
    public Post share(String author, String text) {
        return with(
                "attachments",
                List.of(Map.of("is_share", true, "is_msg_unfurl", true, "author_name", author, "text", text)));
    }

    /** Sets a member of the event. */
    public Post with(String name, Object value) {
        members.put(name, value);
        return this;
    }

    /** Of a mention's two events, the {@code app_mention} comes first. */
    public Post mentionFirst() {
        isMentionFirst = true;
        return this;
    }

    /** The first attempts to deliver it were lost. */
    public Post asRetry(int number) {
        attempt = number;
        return this;
    }

    /** Takes Slack's markup, and gives the message's {@code ts}. */
    public String send(String text) {
        return slack.write(this, text);
    }
}

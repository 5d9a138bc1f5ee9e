package dev.laneway.plugins.signal.fake;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;

/** A message that a person is about to send. */
public final class Post {
    private final FakeSignalCli signal;
    private final Map<String, Object> envelope = new HashMap<>();
    private final Map<String, Object> content = new HashMap<>();
    private final List<Object> files = new ArrayList<>();

    Post(FakeSignalCli signal, int person) {
        this.signal = signal;
        envelope.putAll(Map.of(
                "source", FakeSignalCli.number(person),
                "sourceNumber", FakeSignalCli.number(person),
                "sourceUuid", FakeSignalCli.uuid(person),
                "sourceName", "Person " + person,
                "sourceDevice", 1));
        content.putAll(Map.of("expiresInSeconds", 0, "viewOnce", false));
    }

    public Post inGroup() {
        return with("groupInfo", Map.of("groupId", FakeSignalCli.GROUP, "type", "DELIVER"));
    }

    public Post hidingTheNumber() {
        envelope.put("source", envelope.get("sourceUuid"));
        envelope.put("sourceNumber", null);
        return this;
    }

    /** Sets a field of the data message. */
    public Post with(String field, Object value) {
        content.put(field, value);
        return this;
    }

    /** Each placeholder in the text mentions the next of these people. */
    public long sendMentioning(String text, int... people) {
        List<Object> mentions = new ArrayList<>();
        int start = -1;
        for (int person : people) {
            start = text.indexOf('\uFFFC', start + 1);
            mentions.add(Map.of(
                    "uuid",
                    FakeSignalCli.uuid(person),
                    "number",
                    FakeSignalCli.number(person),
                    "start",
                    start,
                    "length",
                    1));
        }
        return with("mentions", mentions).send(text);
    }

    public Post quoting(int author, long timestamp, String text) {
        return with("quote", Map.of("id", timestamp, "authorUuid", FakeSignalCli.uuid(author), "text", text));
    }

    public Post attach(String name, String mediaType, byte[] bytes) {
        files.add(Map.of("id", signal.keep(bytes), "filename", name, "contentType", mediaType, "size", bytes.length));
        return with("attachments", files);
    }

    /** Gives the message's timestamp. */
    public long send(String text) {
        content.put("message", text);
        return deliver("dataMessage", content);
    }

    public long edit(long target, String text) {
        content.put("message", text);
        return deliver("editMessage", Map.of("targetSentTimestamp", target, "dataMessage", content));
    }

    public void delete(long target) {
        with("remoteDelete", Map.of("timestamp", target)).send(null);
    }

    /** Sends an envelope of any kind, such as {@code receiptMessage}. */
    public long deliver(String kind, Object value) {
        long timestamp = signal.nextTimestamp();
        content.put("timestamp", timestamp);
        envelope.putAll(Map.of("timestamp", timestamp, kind, value));
        signal.deliver(JsonMapper.shared().valueToTree(envelope));
        return timestamp;
    }
}

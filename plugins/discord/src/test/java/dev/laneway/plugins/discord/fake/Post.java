package dev.laneway.plugins.discord.fake;

import java.util.regex.Pattern;
import tools.jackson.databind.node.ObjectNode;

/** A message that somebody is about to send where the bot can see it. */
public final class Post {
    private static final Pattern MENTION = Pattern.compile("<@([!&]?)(\\d+)>");

    private final FakeDiscord discord;
    private final String channelId;
    private final String user;
    private final ObjectNode message;

    Post(FakeDiscord discord, String channelId, String user) {
        this.discord = discord;
        this.channelId = channelId;
        this.user = user;
        this.message = Payloads.message(channelId, Payloads.user(user));
    }

    public Post replyTo(String messageId) {
        message.putObject("message_reference").put("message_id", messageId).put("channel_id", channelId);
        return with("type", 19).with("referenced_message", discord.message(channelId, messageId));
    }

    /** Forwards a message with this text and the files attached so far. Discord does not say whose it was. */
    public String forward(String text) {
        ObjectNode snapshot =
                message.deepCopy().put("content", text).retain("type", "content", "timestamp", "attachments", "embeds");
        ObjectNode forward = Payloads.message(channelId, Payloads.user(user)).put("flags", 1 << 14);
        forward.putObject("message_reference")
                .put("type", 1)
                .put("message_id", "1")
                .put("channel_id", "2");
        forward.putArray("message_snapshots").addObject().set("message", snapshot);
        return discord.deliver(forward);
    }

    /** Presses a button under one of the bot's messages instead. */
    public void press(String messageId, String label) {
        discord.press(channelId, user, messageId, label);
    }

    public Post attach(String name, String mediaType, byte[] content) {
        String url = discord.store(content);
        message.withArrayProperty("attachments")
                .addObject()
                .put("id", "1")
                .put("filename", name)
                .put("content_type", mediaType)
                .put("size", content.length)
                .put("url", url)
                .put("proxy_url", url);
        return this;
    }

    /** Sets any field of Discord's message object. */
    public Post with(String field, Object value) {
        message.set(field, Answer.JSON.valueToTree(value));
        return this;
    }

    /** Sends it with this text, whose mentions are listed as Discord lists them. Gives the message's id. */
    public String send(String text) {
        MENTION.matcher(text).results().forEach(mention -> {
            String id = mention.group(2);
            if (mention.group(1).equals("&")) {
                message.withArrayProperty("mention_roles").add(id);
            } else {
                message.withArrayProperty("mentions")
                        .add(id.equals(FakeDiscord.BOT_ID) ? Payloads.bot() : Payloads.user(id));
            }
        });
        return discord.deliver(message.deepCopy().put("content", text));
    }

    /**
     * Uses a slash command instead. Gives the interaction's token, for {@link FakeDiscord#commandNote}.
     *
     * @param argument empty for none
     */
    public String slashCommand(String name, String argument) {
        return discord.interact(channelId, user, name, argument);
    }
}

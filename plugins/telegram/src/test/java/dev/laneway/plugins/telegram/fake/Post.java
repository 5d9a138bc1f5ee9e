package dev.laneway.plugins.telegram.fake;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ObjectNode;

/** A message that somebody is about to send to the bot. */
public final class Post {
    private static final Pattern ENTITY = Pattern.compile("(?<!\\S)(/\\w+(?:@\\w+)?|@\\w+)");

    private final FakeTelegram telegram;
    private final long chat;
    private final ObjectNode message = Answer.JSON.createObjectNode();
    private long topic;

    Post(FakeTelegram telegram, long chat, long user) {
        this.telegram = telegram;
        this.chat = chat;
        String type = chat > 0 ? "private" : Long.toString(chat).startsWith("-100") ? "supergroup" : "group";
        message.putObject("chat").put("id", chat).put("type", type);
        message.putObject("from").put("id", user).put("is_bot", false).put("first_name", "User " + user);
        message.put("date", Instant.now().getEpochSecond());
    }

    /** In a forum topic that the bot opened, so the message is reported as a reply to the bot. */
    public Post topic(long id) {
        topic = id;
        return with("message_thread_id", id)
                .with("is_topic_message", true)
                .with(
                        "reply_to_message",
                        Map.of("message_id", id, "from", FakeTelegram.BOT, "forum_topic_created", Map.of("name", "t")));
    }

    public Post replyToBot(int messageId, String text) {
        if (topic == 0) {
            with("message_thread_id", messageId);
        }
        return with("reply_to_message", Map.of("message_id", messageId, "from", FakeTelegram.BOT, "text", text));
    }

    /** As a reply to a person's message, which Telegram includes without what that one replied to. */
    public Post replyTo(int messageId) {
        return with("reply_to_message", telegram.posted(chat, messageId).without("reply_to_message"));
    }

    /** Quotes a part of a message in some other chat. */
    public Post quoteFromElsewhere(String author, String text) {
        return with("external_reply", Map.of("origin", originOf(author)))
                .with("quote", Map.of("text", text, "position", 0, "is_manual", true));
    }

    public Post forwardedFrom(String author) {
        return with("forward_origin", originOf(author));
    }

    public Post voice(byte[] content) {
        String id = telegram.store(content);
        return with(
                "voice", Map.of("file_id", id, "duration", 1, "mime_type", "audio/ogg", "file_size", content.length));
    }

    public Post photo(byte[] content) {
        return with(
                "photo",
                List.of(
                        Map.of("file_id", telegram.store(new byte[1]), "width", 90, "height", 60, "file_size", 1),
                        Map.of("file_id", telegram.store(content), "width", 900, "height", 600)));
    }

    public Post document(String name, String mediaType, byte[] content) {
        String id = telegram.store(content);
        return with(
                "document",
                Map.of("file_id", id, "file_name", name, "mime_type", mediaType, "file_size", content.length));
    }

    public Post album(String id) {
        return with("media_group_id", id);
    }

    /** Sets any field of the Bot API's Message. */
    public Post with(String field, Object value) {
        message.set(field, Answer.JSON.valueToTree(value));
        return this;
    }

    /** Sends it with this text or caption, whose commands and mentions are marked. Gives the message's id. */
    public int send(String text) {
        return telegram.deliver(chat, topic, withText(message.deepCopy(), text));
    }

    /** Sends a text of any length as Telegram's apps do: in parts, cut at the last line break of each one's second half. */
    public void paste(String text) {
        String rest = text;
        while (rest.length() > 4096) {
            int lineBreak = rest.lastIndexOf('\n', 4096);
            int end = lineBreak > 2048 ? lineBreak : 4096;
            send(rest.substring(0, end));
            rest = rest.substring(end).strip();
        }
        send(rest);
    }

    /** Sends it without text. Gives the message's id. */
    public int send() {
        return telegram.deliver(chat, topic, message);
    }

    ObjectNode json() {
        return message.deepCopy();
    }

    private static Map<String, Object> originOf(String author) {
        return Map.of(
                "type", "user", "date", 1, "sender_user", Map.of("id", 99, "is_bot", false, "first_name", author));
    }

    static ObjectNode withText(ObjectNode message, String text) {
        boolean caption = message.has("photo") || message.has("document") || message.has("voice");
        message.put(caption ? "caption" : "text", text);
        ENTITY.matcher(text)
                .results()
                .forEach(found -> message.withArrayProperty(caption ? "caption_entities" : "entities")
                        .addObject()
                        .put("type", found.group().startsWith("/") ? "bot_command" : "mention")
                        .put("offset", found.start())
                        .put("length", found.end() - found.start()));
        return message;
    }
}

package dev.laneway.plugins.whatsapp;

import dev.laneway.markdown.Marks;
import dev.laneway.markdown.StyledText;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.Button;
import dev.laneway.sdk.channel.Cooldowns;
import dev.laneway.sdk.channel.OutboundFile;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.ReceiptChannel.Receipt;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** What the bot does in a chat. A method that posts gives the message's id. */
final class MessageWriter {
    /** Goes with each post and comes back in its statuses, so that a late failure needs nothing to be stored. */
    static final Pattern MARK = Pattern.compile("laneway (?<key>\\S+) (?<channel>\\S+) (?<chat>.+)");

    private static final Pattern NUMBER = Pattern.compile("\\+?[\\d ().-]+");
    private static final Pattern SCOPED_ID = Pattern.compile("[A-Z]{2}\\.[\\w.]+");
    private static final int MAX_BUTTON_BODY = 1024;
    private static final int MAX_IMAGE_BYTES = 5_000_000;
    private static final String OFFICE = "application/vnd.openxmlformats-officedocument.";

    /** Meta takes only a few types of file. Any other goes as text, under its own name. */
    private static final Map<String, String> MEDIA_TYPES = Map.of(
            "png", "image/png",
            "jpg", "image/jpeg",
            "jpeg", "image/jpeg",
            "pdf", "application/pdf",
            "doc", "application/msword",
            "xls", "application/vnd.ms-excel",
            "ppt", "application/vnd.ms-powerpoint",
            "docx", OFFICE + "wordprocessingml.document",
            "xlsx", OFFICE + "spreadsheetml.sheet",
            "pptx", OFFICE + "presentationml.presentation");

    private final GraphApi api;
    private final Chats chats;
    private final Cooldowns rateLimits = new Cooldowns();

    MessageWriter(GraphApi api, Chats chats) {
        this.api = api;
        this.chats = chats;
    }

    static String format(String markdown) {
        return Marks.around(StyledText.of(markdown));
    }

    String send(OutboundMessage message) throws GraphException, InterruptedException {
        String text = format(message.text());
        ObjectNode post = addressed(message.route().chat());
        if (showsButtons(message, text)) {
            ObjectNode question = content(post, "interactive").put("type", "button");
            question.putObject("body").put("text", text);
            ArrayNode buttons = question.putObject("action").putArray("buttons");
            for (Button button : message.buttons()) {
                ObjectNode reply = content(buttons.addObject(), "reply");
                reply.put("id", button.command()).put("title", button.label());
            }
        } else {
            content(post, "text").put("body", text).put("preview_url", false);
        }
        if (message.isQuoting()) {
            post.putObject("context").put("message_id", message.inReplyTo().orElseThrow());
        }
        String id = deliver(post, message.route(), message.idempotencyKey());
        chats.replied(id, text);
        return id;
    }

    String sendFile(OutboundFile file) throws IOException, InterruptedException {
        String name = file.safeName();
        byte[] bytes = file.file().bytes();
        String type = MEDIA_TYPES.getOrDefault(name.replaceFirst(".*\\.", "").toLowerCase(Locale.ROOT), "text/plain");
        boolean isImage = type.startsWith("image/");
        if (isImage && bytes.length > MAX_IMAGE_BYTES) {
            isImage = false;
            type = "text/plain";
        }
        String mediaId;
        try {
            mediaId = api.upload(name, type, bytes);
        } catch (GraphException e) {
            // An upload shows nothing in the chat, so even one whose fate is unknown may be repeated.
            throw e.isFinal() || e.retryAfter().isPositive() ? e : new IOException(e.getMessage());
        }
        ObjectNode post = addressed(file.route().chat());
        if (isImage) {
            content(post, "image").put("id", mediaId);
        } else {
            content(post, "document").put("id", mediaId).put("filename", name);
        }
        return deliver(post, file.route(), file.idempotencyKey());
    }

    void typing(String chat) throws GraphException, InterruptedException {
        String messageId = chats.latestMessage(chat).orElse(null);
        if (messageId != null) {
            ObjectNode post = Json.object().put("status", "read").put("message_id", messageId);
            post.putObject("typing_indicator").put("type", "text");
            signal(chat, post);
        }
    }

    void mark(String chat, String messageId, Receipt receipt) throws GraphException, InterruptedException {
        String emoji = switch (receipt) {
            case WAITING -> "👀";
            case STEERED -> "👍";
            case NONE -> "";
        };
        ObjectNode post = addressed(chat);
        content(post, "reaction").put("message_id", messageId).put("emoji", emoji);
        signal(chat, post);
    }

    /** Meta would refuse the others. A question's text also says which commands answer it. */
    private static boolean showsButtons(OutboundMessage message, String text) {
        List<Button> buttons = message.buttons();
        return !buttons.isEmpty()
                && text.length() <= MAX_BUTTON_BODY
                && !isGroup(message.route().chat())
                && buttons.stream().map(Button::label).distinct().count() == buttons.size();
    }

    private String deliver(ObjectNode post, Route route, String key) throws GraphException, InterruptedException {
        post.put("biz_opaque_callback_data", String.join(" ", "laneway", key, route.channel(), route.chat()));
        String id = call(route.chat(), post);
        if (id.isEmpty()) {
            throw new GraphException(GraphException.NO_ANSWER, "what came back names no message");
        }
        return id;
    }

    /** Typing and reactions give way to replies under a rate limit. Groups have neither. */
    private void signal(String chat, ObjectNode post) throws GraphException, InterruptedException {
        if (!isGroup(chat) && rateLimits.remaining(chat).isZero()) {
            call(chat, post);
        }
    }

    private String call(String chat, ObjectNode post) throws GraphException, InterruptedException {
        try {
            return Json.text(api.post(post), "messages/0/id");
        } catch (GraphException e) {
            rateLimits.start(chat, e.retryAfter());
            throw e;
        }
    }

    private static ObjectNode addressed(String chat) {
        ObjectNode post = Json.object().put("recipient_type", isGroup(chat) ? "group" : "individual");
        if (SCOPED_ID.matcher(chat).matches()) {
            return post.put("recipient", chat);
        }
        return post.put("to", isGroup(chat) ? chat : chat.replaceAll("\\D", ""));
    }

    private static boolean isGroup(String chat) {
        return !NUMBER.matcher(chat).matches() && !SCOPED_ID.matcher(chat).matches();
    }

    private static ObjectNode content(ObjectNode parent, String type) {
        return parent.put("type", type).putObject(type);
    }
}

package dev.laneway.plugins.whatsapp.fake;

import java.time.Instant;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** A person's message in the making. Each method that names its content finishes it, as an entry of {@code messages}. */
public final class Draft {
    private final FakeWhatsapp whatsapp;
    private final ObjectNode message = JsonMapper.shared().createObjectNode();

    Draft(FakeWhatsapp whatsapp, String number, String id) {
        this.whatsapp = whatsapp;
        message.put("from", number)
                .put("from_user_id", FakeWhatsapp.scopedId(number))
                .put("id", id)
                .put("timestamp", Long.toString(Instant.now().getEpochSecond()));
    }

    public Draft with(String name, Object value) {
        message.set(name, JsonMapper.shared().valueToTree(value));
        return this;
    }

    public Draft withholdingNumber() {
        message.remove("from");
        return this;
    }

    public Draft inGroup() {
        return with("group_id", FakeWhatsapp.GROUP);
    }

    public Draft quoting(String authorsNumber, String id) {
        return with("context", Map.of("from", authorsNumber, "id", id));
    }

    public Draft forwarded() {
        return with("context", Map.of("forwarded", true));
    }

    public ObjectNode text(String text) {
        return content("text", Map.of("body", text));
    }

    public ObjectNode photo(String caption, byte[] png) {
        return content("image", file(caption, "image/png", png));
    }

    public ObjectNode document(String caption, String name, String mediaType, byte[] bytes) {
        return content("document", file(caption, mediaType, bytes).put("filename", name));
    }

    public ObjectNode voiceNote(byte[] bytes) {
        return content("audio", file("", "audio/ogg; codecs=opus", bytes).put("voice", true));
    }

    public ObjectNode press(BotMessage question, String label) {
        return quoting(FakeWhatsapp.NUMBER, question.id())
                .content(
                        "interactive",
                        Map.of(
                                "type",
                                "button_reply",
                                "button_reply",
                                Map.of("id", question.buttonId(label), "title", label)));
    }

    public ObjectNode edit(String id, String text) {
        return content(
                "edit",
                Map.of("original_message_id", id, "message", Map.of("type", "text", "text", Map.of("body", text))));
    }

    public ObjectNode revoke(String id) {
        return content("revoke", Map.of("original_message_id", id));
    }

    public ObjectNode content(String type, Object content) {
        return with("type", type).with(type, content).message;
    }

    private ObjectNode file(String caption, String mediaType, byte[] bytes) {
        ObjectNode file = message.objectNode().put("mime_type", mediaType).put("id", whatsapp.keep(mediaType, bytes));
        return caption.isEmpty() ? file : file.put("caption", caption);
    }
}

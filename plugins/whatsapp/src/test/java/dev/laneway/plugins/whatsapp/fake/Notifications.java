package dev.laneway.plugins.whatsapp.fake;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The bodies of Meta's requests to a webhook. */
public final class Notifications {
    private static final JsonMapper JSON = JsonMapper.shared();

    private Notifications() {}

    /** One entry with these messages. */
    public static String of(JsonNode... messages) {
        return body(messages(FakeWhatsapp.NUMBER_ID, messages));
    }

    /** One entry for each of these values. */
    public static String body(ObjectNode... values) {
        ObjectNode body = JSON.createObjectNode().put("object", "whatsapp_business_account");
        ArrayNode entries = body.putArray("entry");
        for (ObjectNode value : values) {
            entries.addObject()
                    .put("id", "102290129340398")
                    .putArray("changes")
                    .addObject()
                    .put("field", "messages")
                    .set("value", value);
        }
        return body.toString();
    }

    public static ObjectNode messages(String numberId, JsonNode... messages) {
        ObjectNode value = value(numberId);
        ArrayNode contacts = value.putArray("contacts");
        for (JsonNode message : messages) {
            String scopedId = message.path("from_user_id").asString();
            ObjectNode contact = contacts.addObject().put("user_id", scopedId);
            contact.putObject("profile").put("name", "Person " + scopedId.substring(scopedId.length() - 4));
            if (message.has("from")) {
                contact.set("wa_id", message.path("from"));
            }
        }
        value.putArray("messages").addAll(List.of(messages));
        return value;
    }

    /** The state is {@code sent}, {@code delivered}, {@code read}, or {@code failed} for the 24-hour rule. */
    public static String status(BotMessage message, String state) {
        ObjectNode value = value(FakeWhatsapp.NUMBER_ID);
        ObjectNode status = value.putArray("statuses")
                .addObject()
                .put("id", message.id())
                .put("status", state)
                .put("timestamp", Long.toString(Instant.now().getEpochSecond()))
                .put("recipient_id", message.chat());
        message.post()
                .optional("biz_opaque_callback_data")
                .ifPresent(data -> status.set("biz_opaque_callback_data", data));
        if (state.equals("failed")) {
            status.putArray("errors")
                    .addObject()
                    .put("code", 131047)
                    .put("title", "Re-engagement message")
                    .put("message", "Re-engagement message")
                    .set("error_data", JSON.valueToTree(Map.of("details", "More than 24 hours have passed.")));
        }
        return body(value);
    }

    private static ObjectNode value(String numberId) {
        ObjectNode value = JSON.createObjectNode().put("messaging_product", "whatsapp");
        value.putObject("metadata")
                .put("display_phone_number", FakeWhatsapp.NUMBER)
                .put("phone_number_id", numberId);
        return value;
    }
}

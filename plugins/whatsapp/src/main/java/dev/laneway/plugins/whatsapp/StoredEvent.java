package dev.laneway.plugins.whatsapp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laneway.sdk.channel.InboxEvent;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One message or one failed status, as the inbox holds it. Later versions must be able to read this.
 *
 * @param account the id of the business's number
 * @param contact Meta's entry for the sender; a missing node if there is none
 * @param item the message or the status, as Meta sent it
 */
record StoredEvent(String account, JsonNode contact, JsonNode item) {
    static StoredEvent of(InboxEvent event) {
        JsonNode stored = Json.read(event.payload().getBytes(UTF_8));
        return new StoredEvent(Json.text(stored, "account"), stored.path("contact"), stored.required("item"));
    }

    InboxEvent inLine() {
        ObjectNode stored = Json.object().put("account", account).set("item", item);
        if (contact.isObject()) {
            stored.set("contact", contact);
        }
        // A failure has a line apart, so that it does not wait behind the person's messages.
        String line = isStatus() ? "failures" : group().isEmpty() ? sender() : group();
        return new InboxEvent(line, stored.toString());
    }

    boolean isStatus() {
        return item.has("status");
    }

    /** Empty if the person withholds it. */
    String number() {
        return Json.text(item, "from");
    }

    /** The scoped user id where there is one, since a person's number can come and go. */
    String sender() {
        String scoped = item.has("from_user_id") ? Json.text(item, "from_user_id") : Json.text(contact, "user_id");
        return scoped.isEmpty() ? number() : scoped;
    }

    /** Empty in a direct chat. */
    String group() {
        return Json.text(item, "group_id");
    }

    /** Where a reply goes. A number comes before a scoped id, because {@code deliverTo} names people by that. */
    String chat() {
        String named = Json.text(item, "group_id", "from");
        return named.isEmpty() ? sender() : named;
    }

    /** Seconds since 1970, or zero. */
    long timestamp() {
        String seconds = Json.text(item, "timestamp");
        return seconds.matches("\\d{1,11}") ? Long.parseLong(seconds) : 0;
    }
}

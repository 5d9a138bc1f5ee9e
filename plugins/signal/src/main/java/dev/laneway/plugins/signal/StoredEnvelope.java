package dev.laneway.plugins.signal;

import dev.laneway.sdk.channel.InboxEvent;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * An envelope as the inbox holds it. Later versions must be able to read this.
 *
 * @param account the number that got it
 * @param timestamp that of the message when it was first sent, also if this edits or deletes it
 * @param envelope as signal-cli wrote it
 */
record StoredEnvelope(String account, long timestamp, JsonNode envelope) {
    static StoredEnvelope of(InboxEvent event) {
        JsonNode stored = JsonMapper.shared().readTree(event.payload());
        return new StoredEnvelope(
                stored.required("account").asString(),
                stored.required("timestamp").asLong(),
                stored.required("envelope"));
    }

    /** What was written, or a missing node if the envelope holds a receipt or the like. */
    static JsonNode content(JsonNode envelope) {
        return envelope.has("editMessage") ? envelope.at("/editMessage/dataMessage") : envelope.path("dataMessage");
    }

    InboxEvent toEvent() {
        return new InboxEvent(
                chat(),
                JsonMapper.shared()
                        .writeValueAsString(Map.of("account", account, "timestamp", timestamp, "envelope", envelope)));
    }

    /** The UUID, since a number may be hidden at first and shown later. */
    String sender() {
        return envelope.path("sourceUuid").asString("");
    }

    boolean isGroup() {
        return content(envelope).hasNonNull("groupInfo");
    }

    String chat() {
        return isGroup() ? content(envelope).at("/groupInfo/groupId").asString("") : sender();
    }
}

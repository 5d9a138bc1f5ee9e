package dev.laneway.plugins.imessage;

import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import tools.jackson.databind.JsonNode;

/** A message as imsg gives it. The inbox holds this JSON, so later versions must be able to read it. */
record Row(JsonNode json) {
    /** Its place in one database. */
    long number() {
        return json.path("id").asLong(0);
    }

    String guid() {
        return text("guid");
    }

    String chat() {
        return text("chat_guid");
    }

    String sender() {
        return handle(text("sender"));
    }

    /** Which of this Mac's own numbers and addresses the message used, or nothing. */
    String ownHandle() {
        return handle(text("destination_caller_id"));
    }

    boolean isFromMe() {
        return json.path("is_from_me").asBoolean(false);
    }

    /** A row with no readable time counts as very old. */
    Instant sentAt() {
        try {
            // The cursor keeps milliseconds, in which not every instant fits.
            return Instant.ofEpochMilli(Instant.parse(text("created_at")).toEpochMilli());
        } catch (DateTimeParseException | ArithmeticException e) {
            return Instant.EPOCH;
        }
    }

    /** Empty if it is missing. */
    String text(String field) {
        return json.path(field).asString("");
    }

    private static String handle(String written) {
        return written.toLowerCase(Locale.ROOT).replaceFirst("^(tel|mailto):", "");
    }
}

package dev.laneway.core.internal.delivery;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.laneway.core.message.ReplyPart;
import dev.laneway.sdk.Route;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stored reply that has not yet been delivered. It never changes; its {@link Progress} is stored apart, so that
 * sending a chunk does not write the text again.
 *
 * @param urgent whether it passes the replies that wait on its route, as a command's does
 */
record OutboxEntry(
        long number,
        Route route,

        @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
        @JsonSubTypes({
            @JsonSubTypes.Type(name = "text", value = ReplyPart.Text.class),
            @JsonSubTypes.Type(name = "file", value = ReplyPart.File.class),
            @JsonSubTypes.Type(name = "question", value = ReplyPart.Question.class)
        })
        List<ReplyPart> parts,

        @Nullable String inReplyTo,
        boolean urgent,
        long createdAt) {
    /** An entry of the store's format 1 has a text in place of parts. */
    @JsonCreator
    static OutboxEntry read(
            @JsonProperty("number") long number,
            @JsonProperty("route") Route route,
            @JsonProperty("parts") @Nullable List<ReplyPart> parts,
            @JsonProperty("text") String text,
            @JsonProperty("inReplyTo") @Nullable String inReplyTo,
            @JsonProperty("urgent") boolean urgent,
            @JsonProperty("createdAt") long createdAt) {
        return new OutboxEntry(number, route, parts == null ? partsOf(text) : parts, inReplyTo, urgent, createdAt);
    }

    static List<ReplyPart> partsOf(String text) {
        return List.of(new ReplyPart.Text(text));
    }

    String asText() {
        return ReplyPart.asText(parts);
    }

    /** With the time in it, because a platform remembers keys even if the store that numbered them was deleted. */
    String idempotencyKey(int chunk) {
        return Long.toString(createdAt, 36) + "-" + Long.toString(number, 36) + "-" + Integer.toString(chunk, 36);
    }
}

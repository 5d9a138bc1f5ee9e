package dev.laneway.core.internal.delivery;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.ReplyPart;
import dev.laneway.core.message.StoredFile;
import dev.laneway.core.message.Utterance;
import dev.laneway.sdk.Route;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stored reply that has not yet been delivered. It never changes; its {@link Progress} is stored apart, so that
 * sending a chunk does not write the text again.
 *
 * @param about the number of the message in whose session's history the reply is; zero if it is in none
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

        Threading threading,
        long about,
        boolean urgent,
        long createdAt) {

    /** An entry of the store's format 1 has a text in place of parts, and names a message only in order to quote it. */
    @JsonCreator
    static OutboxEntry read(
            @JsonProperty("number") long number,
            @JsonProperty("route") Route route,
            @JsonProperty("parts") @Nullable List<ReplyPart> parts,
            @JsonProperty("text") String text,
            @JsonProperty("threading") @Nullable Threading threading,
            @JsonProperty("inReplyTo") @Nullable String inReplyTo,
            @JsonProperty("about") @Nullable Long about,
            @JsonProperty("urgent") boolean urgent,
            @JsonProperty("createdAt") long createdAt) {
        Threading quoted = inReplyTo == null ? Threading.NONE : new Threading(inReplyTo, List.of(inReplyTo), true);
        return new OutboxEntry(
                number,
                route,
                parts == null ? List.of(new ReplyPart.Text(text)) : parts,
                threading == null ? quoted : threading,
                about == null ? 0 : about,
                urgent,
                createdAt);
    }

    static OutboxEntry of(long number, Utterance utterance, long createdAt) {
        Message about = utterance.about();
        return new OutboxEntry(
                number,
                about.route(),
                utterance.parts(),
                Threading.of(about, utterance.kind(), utterance.answers()),
                Math.abs(about.number()),
                utterance.kind() == Utterance.Kind.COMMAND,
                createdAt);
    }

    /** The same reply under other keys. */
    OutboxEntry createdAnew(long now) {
        return new OutboxEntry(number, route, parts, threading, about, urgent, Math.max(now, createdAt + 1));
    }

    String asText() {
        return ReplyPart.asText(parts);
    }

    List<StoredFile> files() {
        return ReplyPart.files(parts);
    }

    SendKey key(int chunk) {
        return new SendKey(createdAt, number, chunk, about);
    }
}

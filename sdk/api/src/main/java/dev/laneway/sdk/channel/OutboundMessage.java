package dev.laneway.sdk.channel;

import static java.util.Objects.requireNonNull;

import dev.laneway.sdk.Route;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One chunk of a reply. */
public final class OutboundMessage {
    private final Route route;
    private final String text;
    private final String idempotencyKey;
    private final @Nullable String inReplyTo;
    private final List<String> answers;
    private final boolean quoting;
    private final List<Button> buttons;

    private OutboundMessage(Builder builder) {
        route = builder.route;
        text = builder.text;
        idempotencyKey = builder.idempotencyKey;
        inReplyTo = builder.inReplyTo;
        answers = builder.answers;
        quoting = builder.quoting;
        buttons = builder.buttons;
    }

    public static Builder builder(Route route, String text, String idempotencyKey) {
        return new Builder(route, text, idempotencyKey);
    }

    public Route route() {
        return route;
    }

    /** Markdown, never blank, with its code fences closed. A model wrote it, so it must ping nobody and run nothing. */
    public String text() {
        return text;
    }

    /** At most 25 letters, digits and dashes; the same on every try of this chunk, across restarts too. */
    public String idempotencyKey() {
        return idempotencyKey;
    }

    /** The {@link InboundMessage#id()} that this answers, on a reply's first chunk. That message may be gone. */
    public Optional<String> inReplyTo() {
        return Optional.ofNullable(inReplyTo);
    }

    /**
     * The ids of all the messages that the reply answers or concerns, oldest first, on each of its chunks. Empty if no person
     * asked for it, as with a cron job's post.
     */
    public List<String> answers() {
        return answers;
    }

    /** Whether the chat should show {@link #inReplyTo()} as a quote, because others write there too. */
    public boolean isQuoting() {
        return quoting && inReplyTo != null;
    }

    /** The answers to a question, on its last chunk. Only a {@link ButtonChannel} gets any. */
    public List<Button> buttons() {
        return buttons;
    }

    @Override
    public String toString() {
        return route + ": " + text;
    }

    /** Builds an {@link OutboundMessage}. */
    public static final class Builder {
        private final Route route;
        private final String text;
        private final String idempotencyKey;
        private @Nullable String inReplyTo;
        private List<String> answers = List.of();
        private boolean quoting = true;
        private List<Button> buttons = List.of();

        private Builder(Route route, String text, String idempotencyKey) {
            this.route = requireNonNull(route, "route");
            this.text = requireNonNull(text, "text");
            this.idempotencyKey = requireNonNull(idempotencyKey, "idempotencyKey");
        }

        public Builder inReplyTo(@Nullable String messageId) {
            inReplyTo = messageId;
            return this;
        }

        public Builder answers(List<String> messageIds) {
            answers = List.copyOf(messageIds);
            return this;
        }

        /** By default, a message that is in reply to another quotes it. */
        public Builder quoting(boolean quoting) {
            this.quoting = quoting;
            return this;
        }

        public Builder buttons(List<Button> buttons) {
            this.buttons = List.copyOf(buttons);
            return this;
        }

        public OutboundMessage build() {
            return new OutboundMessage(this);
        }
    }
}

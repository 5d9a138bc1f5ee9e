package dev.laneway.sdk.runtime;

import static java.util.Objects.requireNonNull;

import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.Sender;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One message of a turn. Each keeps its own sender and role. */
public final class TurnMessage {
    private static final Pattern LINE_BREAK = Pattern.compile("\\v");

    private final String id;
    private final Role role;
    private final Sender sender;
    private final String text;
    private final boolean labelled;
    private final boolean fromAdmin;
    private final int wordsStart;
    private final int wordsEnd;
    private final List<Attachment> attachments;
    private final @Nullable Instant sentAt;
    private final Map<String, String> attributes;

    private TurnMessage(Builder builder) {
        id = builder.id;
        role = builder.role;
        sender = builder.sender;
        text = builder.text;
        labelled = builder.labelled;
        fromAdmin = builder.fromAdmin;
        wordsStart = builder.wordsStart;
        wordsEnd = builder.wordsEnd;
        attachments = builder.attachments;
        sentAt = builder.sentAt;
        attributes = builder.attributes;
    }

    public static Builder builder(String id, Sender sender, String text) {
        return new Builder(id, sender, text);
    }

    /** The {@link #prompt()} of each message, with blank lines between them. */
    public static String prompt(List<TurnMessage> messages) {
        return messages.stream().map(TurnMessage::prompt).collect(Collectors.joining("\n\n"));
    }

    /**
     * Unique within the conversation, and the same when a turn is resumed. A note on a post also comes again under its
     * id if its turn ended before the agent had written anything.
     */
    public String id() {
        return id;
    }

    public Role role() {
        return role;
    }

    public Sender sender() {
        return sender;
    }

    /** The text, after any message that it quotes. */
    public String text() {
        return text;
    }

    /** Whether its sender was an admin when it was admitted. */
    public boolean isFromAdmin() {
        return fromAdmin;
    }

    /**
     * The text for a model. It comes after a label such as {@code [user 4711 "Tester"]} if the agent could not otherwise tell who
     * wrote it, or if it could pass for somebody else's. Such text is also {@linkplain Quoting quoted}.
     */
    public String prompt() {
        String quoted = quoted();
        return labelled || (role == Role.USER && !quoted.equals(text)) ? label() + quoted : quoted;
    }

    /** As {@link #prompt()}, but a person's message always has its label. */
    public String labelledPrompt() {
        return labelled || role == Role.USER ? label() + quoted() : quoted();
    }

    private String label() {
        return "[" + (role == Role.USER ? Quoting.speaker(sender, fromAdmin) : "Laneway") + "] ";
    }

    private String quoted() {
        String before = text.substring(0, wordsStart);
        String words = text.substring(wordsStart, wordsEnd);
        String after = text.substring(wordsEnd);
        if (role == Role.USER && Quoting.namesRole(before + after)) {
            return Quoting.of(text);
        }
        if (Quoting.looksLikeLabel(words)) {
            return before + Quoting.of(words) + after;
        }
        // Where several people speak, any second line could be taken for another's.
        return labelled
                        && role == Role.USER
                        && LINE_BREAK.matcher(words.strip()).find()
                ? before + (before.isEmpty() ? "\n" : "") + Quoting.block(words) + after
                : text;
    }

    public List<Attachment> attachments() {
        return attachments;
    }

    /** When it was sent, as its channel says, or else when it was admitted. Empty for some of the engine's own notes. */
    public Optional<Instant> sentAt() {
        return Optional.ofNullable(sentAt);
    }

    /** What its channel added to it. */
    public Map<String, String> attributes() {
        return attributes;
    }

    @Override
    public String toString() {
        return id + ": " + prompt();
    }

    /** Who speaks. */
    public enum Role {
        /** A person. */
        USER,
        /**
         * The engine: a summary, a note on a restart, a timer's prompt, a subagent's result, or a note on what
         * background work posted in the chat. These quote people and models, so they deserve no more trust than a user's
         * text, and do not belong in a system prompt.
         */
        ENGINE
    }

    /** Builds a {@link TurnMessage}. */
    public static final class Builder {
        private final String id;
        private final Sender sender;
        private final String text;
        private Role role = Role.USER;
        private boolean labelled;
        private boolean fromAdmin;
        private int wordsStart;
        private int wordsEnd;
        private List<Attachment> attachments = List.of();
        private @Nullable Instant sentAt;
        private Map<String, String> attributes = Map.of();

        private Builder(String id, Sender sender, String text) {
            this.id = requireNonNull(id, "id");
            this.sender = requireNonNull(sender, "sender");
            this.text = requireNonNull(text, "text");
            wordsEnd = text.length();
        }

        public Builder role(Role role) {
            this.role = requireNonNull(role, "role");
            return this;
        }

        /** Whether {@link TurnMessage#prompt()} names the sender. */
        public Builder labelled(boolean labelled) {
            this.labelled = labelled;
            return this;
        }

        public Builder fromAdmin(boolean fromAdmin) {
            this.fromAdmin = fromAdmin;
            return this;
        }

        /** The part of the text that somebody else than the engine wrote; by default all. The rest is a quote or a note. */
        public Builder words(int start, int end) {
            Objects.checkFromToIndex(start, end, text.length());
            wordsStart = start;
            wordsEnd = end;
            return this;
        }

        public Builder attachments(List<Attachment> attachments) {
            this.attachments = List.copyOf(attachments);
            return this;
        }

        public Builder sentAt(Instant time) {
            sentAt = requireNonNull(time, "time");
            return this;
        }

        public Builder attributes(Map<String, String> attributes) {
            this.attributes = Map.copyOf(attributes);
            return this;
        }

        public TurnMessage build() {
            return new TurnMessage(this);
        }
    }
}

package dev.laneway.core.message;

import dev.laneway.sdk.runtime.TurnMessage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something to say on the route of a message.
 *
 * @param about the message that it answers or concerns
 * @param run the run that wrote it, if any
 * @param part counts a run's messages from zero, so that each can replace its own preview
 * @param answers the ids of the people's messages that it answers or concerns, oldest first
 */
public record Utterance(
        Kind kind,
        Message about,
        List<ReplyPart> parts,
        @Nullable RunId run,
        int part,
        List<String> answers) {
    /** A text that concerns one message. */
    public Utterance(Kind kind, Message about, String text, @Nullable RunId run, int part) {
        this(kind, about, List.of(new ReplyPart.Text(text)), run, part, idsOf(List.of(about)));
    }

    public static Utterance of(Kind kind, Message about, List<ReplyPart> parts) {
        return new Utterance(kind, about, parts, null, 0, idsOf(List.of(about)));
    }

    public static Utterance notice(Message about, String text) {
        return new Utterance(Kind.NOTICE, about, text, null, 0);
    }

    public static Utterance commandReply(Message command, String text) {
        return new Utterance(Kind.COMMAND, command, text, null, 0);
    }

    /** The parts as text. A file shows as its name in brackets. */
    public String text() {
        return ReplyPart.asText(parts);
    }

    /** The same, as the reply to all of a run's messages. */
    public Utterance answering(List<Message> messages) {
        return new Utterance(kind, about, parts, run, part, idsOf(messages));
    }

    private static List<String> idsOf(List<Message> messages) {
        return messages.stream()
                .filter(message -> message.origin().role() == TurnMessage.Role.USER)
                .map(Message::id)
                .toList();
    }

    /** Who speaks, and why. */
    public enum Kind {
        /** The agent's answer, or one message of it. */
        ANSWER,
        /** What the agent had written when it was stopped. It is kept in the history, and not delivered. */
        PARTIAL,
        /** The engine's reply to a chat command. */
        COMMAND,
        /** The engine tells a sender of a failure, a drop or a refusal, or puts a run's question. */
        NOTICE
    }
}

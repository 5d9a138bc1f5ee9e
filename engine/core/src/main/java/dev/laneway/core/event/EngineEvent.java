package dev.laneway.core.event;

import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.MessageStatus;
import dev.laneway.core.message.OpenQuestion;
import dev.laneway.core.message.Reason;
import dev.laneway.core.message.RunId;
import dev.laneway.core.message.Utterance;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.Health;
import java.util.List;

/**
 * Something that the engine did. Apart from a run's text and activity and the end of a question, an event is published only once what it tells is
 * stored. Later versions may add kinds.
 */
public sealed interface EngineEvent {
    /** An event of one session. Those of a session come in the order in which they happened. */
    sealed interface OfSession extends EngineEvent {
        String session();
    }

    /**
     * A message was admitted, was found open at start, or changed its state. Its last such event names its outcome, and
     * follows the {@link Replied} and {@link RunEnded} that explain it.
     */
    record MessageChanged(MessageStatus status) implements OfSession {
        @Override
        public String session() {
            return status.message().session();
        }
    }

    /** Messages left the queue. Each of those that remain now has its index here, plus one, as its position. */
    record QueueMoved(String session, List<Entry> waiting) implements OfSession {}

    /**
     * A run was started or resumed.
     *
     * @param waitedMs how long the turn waited for its lanes
     */
    record RunStarted(String session, RunId run, Message lead, String lane, long waitedMs, boolean resumed)
            implements OfSession {}

    /** All that the run has written is now its first {@code keep} characters so far, followed by {@code text}. */
    record RunText(String session, RunId run, int keep, String text) implements OfSession {}

    /**
     * A run began or ended a call, or reported a step.
     *
     * @param name the model, the tool, or the words of a status
     */
    record RunActivity(String session, RunId run, Kind kind, String name) implements OfSession {
        /** What the run reported. */
        public enum Kind {
            MODEL_STARTED,
            MODEL_ENDED,
            TOOL_STARTED,
            TOOL_ENDED,
            STATUS
        }
    }

    /**
     * A run has its outcome. No text or activity of it follows.
     *
     * @param text all that it wrote since it was last started
     */
    record RunEnded(String session, RunId run, MessageState outcome, Reason why, String text) implements OfSession {
        public String reason() {
            return why.sentence();
        }
    }

    /**
     * A run's runtime said "not now". What the run wrote and did not send is withdrawn, and its messages wait. It goes
     * on with another {@link RunStarted}, or has its {@link RunEnded} without one.
     */
    record RunDeferred(String session, RunId run, Reason why) implements OfSession {}

    /** A reply is stored: one message of an answer, the reply to a command, or a notice. */
    record Replied(Utterance utterance) implements OfSession {
        @Override
        public String session() {
            return utterance.about().session();
        }
    }

    /** A question is no longer open. It was asked in a {@link Replied} whose reply has a question as its part. */
    record QuestionClosed(OpenQuestion question, Outcome outcome) implements OfSession {
        @Override
        public String session() {
            return question.session();
        }

        /** How it ended. */
        public enum Outcome {
            APPROVED,
            CHOSEN,
            DENIED,
            EXPIRED,
            /** Its run no longer waits for it. */
            WITHDRAWN
        }
    }

    /** The session has nothing waiting or running any more. */
    record SessionIdle(String session) implements OfSession {}

    /** Messages or replies of the session were deleted, by an erasure or because they were too old. */
    record HistoryDeleted(String session) implements OfSession {}

    /** The stuck-session check logged a finding or made a recovery. */
    record Diagnosed(Diagnosis diagnosis) implements OfSession {
        @Override
        public String session() {
            return diagnosis.session();
        }
    }

    /** A background task was made, started or ended. */
    record TaskChanged(long task) implements EngineEvent {}

    /** A channel tried to deliver a chunk, or gave up on a reply. */
    record Delivery(Route route, long reply, Result result) implements EngineEvent {
        /** How it went. */
        public enum Result {
            SENT,
            DEFERRED,
            UNKNOWN,
            UNDELIVERED
        }
    }

    /** A listener's last event: it has fallen too far behind, and gets no more until it subscribes again. */
    record FellBehind() implements EngineEvent {}

    /**
     * Some events of the cluster did not arrive, as when a node was killed, or gave up a shard without learning whether its
     * last commit was stored. The store has all that they told. Later events follow as usual.
     */
    record Missed() implements EngineEvent {}

    record ChannelChanged(String channel, Health health) implements EngineEvent {}
}

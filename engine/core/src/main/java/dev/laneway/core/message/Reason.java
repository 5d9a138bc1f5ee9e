package dev.laneway.core.message;

import java.util.Locale;

/**
 * Why a message stands as it does. Programs go by the code, and people read the sentence, whose wording may change.
 *
 * @param sentence may be empty before the outcome. That of a failure is for an admin; others are shown {@link #plain}.
 */
public record Reason(Code code, String sentence) {
    public static final Reason NONE = new Reason(Code.NONE, "");
    public static final Reason STOPPED = new Reason(Code.STOPPED, "it was stopped");
    public static final Reason CANCELLED = new Reason(Code.CANCELLED, "it was cancelled");
    public static final Reason ANSWERED = new Reason(Code.ANSWERED, "the agent answered");

    /** Of the last message that a run had when it finished an answer and took steers. */
    public static final Reason ANSWERED_BEFORE_STEER =
            new Reason(Code.ANSWERED, "the agent answered, and went on with a steer");

    public static final Reason NO_ANSWER = new Reason(Code.ANSWERED, "the agent answered with nothing");

    /**
     * As anybody may read it: with no word of a runtime's or a provider's, and for a failure with the number under which
     * an admin finds those.
     */
    public Reason plain(long message, MessageState state) {
        return state == MessageState.FAILED && code != Code.INVALID && code != Code.DEADLOCK
                ? code.because((code == Code.UNAVAILABLE ? "the agent was not available" : plain())
                        + ". An admin can look up message " + Math.abs(message) + ".")
                : code.because(plain());
    }

    /** The sentence with no word of a runtime's or a provider's. */
    public String plain() {
        return switch (code) {
            case RUN_FAILED -> "the agent failed";
            case UNAVAILABLE -> "the agent is not available just now";
            case STALLED -> "the run stalled";
            case NOT_TAKEN -> "the run did not take it";
            default -> sentence;
        };
    }

    /** The names are stored. Later versions may add codes. */
    public enum Code {
        NONE,
        ANSWERED,
        COMMAND,
        /** It was cancelled by its id. */
        CANCELLED,
        /** Its session, or the run that it had joined or worked for, was stopped. */
        STOPPED,
        NEW_CONVERSATION,
        /** A newer message interrupted it, or replaced it before it began. */
        INTERRUPTED,
        /** A heartbeat gave way to a person. */
        YIELDED,
        /** The run that it was to steer did not take it. */
        NOT_TAKEN,
        QUEUE_FULL,
        /** It was empty, unreadable or past a limit. */
        INVALID,
        /** Its sender has used up a budget. */
        OVER_BUDGET,
        /** A filter refused it, failed or was missing. */
        FILTERED,
        /** The runtime reported a failure, or threw. */
        RUN_FAILED,
        /** The runtime's provider is out of service. */
        UNAVAILABLE,
        /** Its agent was taken out of the configuration. */
        AGENT_REMOVED,
        TIMED_OUT,
        STALLED,
        CRASHED,
        /** Its lanes could never be granted. */
        DEADLOCK,
        /** The engine could not store or restore it. */
        ENGINE_FAULT;

        /** The name that the protocol uses. */
        public String id() {
            return name().toLowerCase(Locale.ROOT);
        }

        public Reason because(String sentence) {
            return new Reason(this, sentence);
        }
    }
}

package dev.laneway.core.message;

import java.util.Locale;

/**
 * Why a message stands as it does. Programs go by the code, and people read the sentence, whose wording may change.
 *
 * @param sentence in words for the sender; may be empty before the outcome
 */
public record Reason(Code code, String sentence) {
    public static final Reason NONE = new Reason(Code.NONE, "");
    public static final Reason STOPPED = new Reason(Code.STOPPED, "it was stopped");
    public static final Reason CANCELLED = new Reason(Code.CANCELLED, "it was cancelled");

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

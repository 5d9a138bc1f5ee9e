package dev.laneway.core.queue;

/** Holds the answer to a request to cancel one message. */
public final class Cancellation {
    private Cancellation() {}

    /** What the request met. */
    public enum Verdict {
        CANCELLED,
        /** It is somebody else's. */
        FORBIDDEN,
        /** It was steered into a run, and can be stopped only with that run. */
        HANDED_OVER,
        /** It is not in this session, or has already ended. */
        UNKNOWN
    }
}

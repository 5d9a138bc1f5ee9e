package dev.laneway.core.session;

/**
 * What must happen before a session's next turn can start.
 *
 * @param name that of the lane or the runtime; empty for the other causes
 */
public record Wait(Cause cause, String name) {
    /** Later versions may add causes. */
    public enum Cause {
        /** The session's live run must end. */
        RUN,
        /** A run that was stopped must let go of the session. */
        STOPPING_RUN,
        /** The sender may have more to say. */
        QUIET_WINDOW,
        /** A slot in a lane must come free. */
        LANE,
        /** The runtime's provider is out of service. */
        OUTAGE,
        /** No plugin provides the runtime. */
        MISSING_RUNTIME
    }
}

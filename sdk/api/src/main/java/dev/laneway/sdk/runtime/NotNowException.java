package dev.laneway.sdk.runtime;

import static java.util.Objects.requireNonNull;

import java.time.Duration;

/**
 * Thrown from {@link AgentRuntime#run} to say that the agent's provider is down, overloaded or rate-limited. The turn's
 * messages keep their place, and the engine holds back all turns of this runtime and tries one at a time until one gets
 * somewhere. The turn is then {@linkplain Turn#isResumed() resumed}, with the state that it has written. Text that it has
 * not sent is withdrawn.
 *
 * <p>For a failure that this one turn causes, return {@link RunResult#failed} instead.
 */
public final class NotNowException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String reason;
    private final Duration retryAfter;

    /** Only admins and the log get the reason. */
    public NotNowException(String reason) {
        this(reason, Duration.ZERO);
    }

    /** As {@link #NotNowException(String)}, with the wait that the provider asked for. */
    public NotNowException(String reason, Duration retryAfter) {
        super(reason, null, false, false);
        this.reason = requireNonNull(reason, "reason");
        this.retryAfter = requireNonNull(retryAfter, "retryAfter");
    }

    public String reason() {
        return reason;
    }

    /** Zero if the provider asked for no wait. */
    public Duration retryAfter() {
        return retryAfter;
    }
}

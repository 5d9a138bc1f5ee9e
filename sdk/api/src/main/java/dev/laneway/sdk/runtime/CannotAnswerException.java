package dev.laneway.sdk.runtime;

import static java.util.Objects.requireNonNull;

/**
 * Thrown from {@link AgentRuntime#run} for a fault that the sender can mend, such as a text that is too long. The turn fails
 * as with {@link RunResult#failed}, but anybody is told the reason, and not only admins.
 */
public final class CannotAnswerException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String reason;

    /** The reason must be in your own words, with no text or address of a provider's. */
    public CannotAnswerException(String reason) {
        super(reason, null, false, false);
        this.reason = requireNonNull(reason, "reason");
    }

    public String reason() {
        return reason;
    }
}

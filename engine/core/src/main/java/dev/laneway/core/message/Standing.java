package dev.laneway.core.message;

import org.jspecify.annotations.Nullable;

/**
 * All that changes about a message.
 *
 * @param run the run that took it, if any
 * @param omittedBefore on a summary's line, how many lines before it were dropped and are only counted
 */
public record Standing(
        MessageState state, Via via, @Nullable RunId run, Reason why, int omittedBefore) {
    /** A message that has just been admitted. */
    public static final Standing QUEUED = waiting(Via.TURN, Reason.NONE);

    public static Standing waiting(Via via, Reason why) {
        return new Standing(MessageState.WAITING, via, null, why, 0);
    }

    public static Standing in(RunId run, MessageState state, Via via) {
        return new Standing(state, via, run, Reason.NONE, 0);
    }

    /** Why it stands so, in words for its sender. */
    public String reason() {
        return why.sentence();
    }

    public Standing ended(MessageState outcome, Reason reason) {
        return new Standing(outcome, via, run, reason, 0);
    }

    public Standing withOmittedBefore(int count) {
        return new Standing(state, via, run, why, count);
    }
}

package dev.laneway.core.message;

import org.jspecify.annotations.Nullable;

/**
 * All that changes about a message.
 *
 * @param run the run that took it, if any
 * @param omittedBefore on a summary's line, how many lines before it were dropped and are only counted
 */
public record MessageProgress(
        MessageState state, Via via, @Nullable RunId run, Reason why, int omittedBefore) {
    /** A message that has just been admitted. */
    public static final MessageProgress QUEUED = waiting(Via.TURN, Reason.NONE);

    public static MessageProgress waiting(Via via, Reason why) {
        return new MessageProgress(MessageState.WAITING, via, null, why, 0);
    }

    public static MessageProgress in(RunId run, MessageState state, Via via) {
        return new MessageProgress(state, via, run, Reason.NONE, 0);
    }

    /** Why it stands so, in words for its sender. */
    public String reason() {
        return why.sentence();
    }

    /** Whether the agent has answered it. A message that has its answer stays running while its run goes on with a steer. */
    public boolean hasAnswer() {
        return why.code() == Reason.Code.ANSWERED;
    }

    public MessageProgress ended(MessageState outcome, Reason reason) {
        return new MessageProgress(outcome, via, run, reason, 0);
    }

    public MessageProgress withOmittedBefore(int count) {
        return new MessageProgress(state, via, run, why, count);
    }
}

package dev.laneway.core.internal.session;

import dev.laneway.core.internal.commit.Transaction;
import java.util.function.Consumer;

/**
 * What a session is doing, as the stuck-session check sees it.
 *
 * @param since when it began, on the clock that never jumps
 * @param progressAt when it last made progress
 * @param recovery ends the work and frees the session, in the transaction in which it was examined
 */
public record SessionActivity(
        String session,
        Work work,
        String description,
        long since,
        long progressAt,
        int queueDepth,
        Consumer<Transaction> recovery) {

    /** The kinds of activity that the check tells apart. */
    public enum Work {
        /** A model or tool call that a live run owns. */
        OWNED_CALL,
        /** A live run that is in no call. */
        OTHER,
        /** Bookkeeping that nothing live will ever clear. */
        OWNERLESS
    }
}

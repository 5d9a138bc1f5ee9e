package dev.laneway.core.api;

import java.util.List;

/** An operator's view of the replies that have not reached their channels yet. */
public interface OutboxAdmin {
    /** The replies that are on their way, oldest first, then those that were given up on, newest first. */
    List<OutboxItem> list(int limit);

    /** Only the replies that were given up on, newest first. */
    List<OutboxItem> undelivered(int limit);

    Counts counts();

    /** Sends an undelivered reply again, from the chunk at which it stopped. False if there is no such reply. */
    boolean retry(long id);

    /** As {@link #retry} for every reply that was given up on, oldest first, and says how many there were. */
    int retryAll();

    /**
     * Gives up on a reply for good, also on one that is still being tried. It stays in its session's history. False if the
     * outbox has no such reply, or a send that was under way has delivered it.
     */
    boolean discard(long id);

    /** As {@link #discard}, but false for a reply that is being tried, also if it was retried a moment ago. */
    boolean discardUndelivered(long id);

    /** As {@link #discard}, but false for a reply that was given up on before this call. */
    boolean discardWaiting(long id);

    /**
     * How many replies the outbox holds.
     *
     * @param waiting those that are being tried, or wait for their turn or their channel
     * @param undelivered those that were given up on
     */
    record Counts(long waiting, long undelivered) {}
}

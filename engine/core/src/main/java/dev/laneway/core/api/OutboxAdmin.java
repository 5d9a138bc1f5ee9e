package dev.laneway.core.api;

import java.util.List;

/** An operator's view of the replies that have not reached their channels yet. */
public interface OutboxAdmin {
    /** The replies that are on their way, oldest first, then those that were given up on, newest first. */
    List<OutboxItem> list(int limit);

    /** Sends an undelivered reply again, from the chunk at which it stopped. False if there is no such reply. */
    boolean retry(long id);
}

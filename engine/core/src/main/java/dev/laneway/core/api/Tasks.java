package dev.laneway.core.api;

import java.util.List;
import java.util.Optional;

/** The background tasks: subagents, nested runs and firings of cron jobs. One that has ended is kept for seven days. */
public interface Tasks {
    /** Those that have not ended, then those that have, newest first in each. */
    List<Task> list(int limit);

    Optional<Task> find(long id);

    /** Cancels a task and its subagents. False if there is none with this id, or it has ended. */
    boolean cancel(long id);
}

package dev.laneway.core.session;

import dev.laneway.core.commit.Transaction;
import dev.laneway.core.message.Requester;
import dev.laneway.core.queue.Transition;
import dev.laneway.core.run.LiveRun;
import org.jspecify.annotations.Nullable;

/** Acts on other sessions because of what happens to one, in the same transaction. */
public interface SessionObserver {
    /**
     * Sees each transition once it is staged.
     *
     * @param live the run that held the session when the event came, if any
     */
    void observe(Transaction transaction, Transition transition, @Nullable LiveRun live);

    /** Stops the session's subagents, as far as the requester may. Returns how many. */
    default int stopSubagents(Transaction transaction, String session, Requester requester) {
        return 0;
    }
}

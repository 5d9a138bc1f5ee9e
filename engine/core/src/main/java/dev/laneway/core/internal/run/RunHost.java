package dev.laneway.core.internal.run;

import dev.laneway.core.internal.queue.SessionEvent;
import dev.laneway.core.internal.usage.UsageLedger;
import dev.laneway.core.store.Change;
import dev.laneway.sdk.runtime.Subagents;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A run's way back to its shard. It outlasts a reload. */
public interface RunHost {
    /**
     * Commits the writes and applies the events as one, unless the run has lost its lease by then. Never blocks.
     *
     * @return completes once that is settled either way
     */
    CompletableFuture<Void> report(LiveRun run, List<Change> writes, List<SessionEvent> events);

    /** Completes once it is sure that no other node has resumed the shard's runs, and fails if one may have. */
    CompletableFuture<Void> confirmed();

    /** Completes once the store has taken a commit that is yet to begin. */
    CompletableFuture<Void> storeAnswers();

    Subagents subagentsOf(LiveRun run);

    UsageLedger usage();
}

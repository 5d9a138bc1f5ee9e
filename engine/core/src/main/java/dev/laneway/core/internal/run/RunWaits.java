package dev.laneway.core.internal.run;

import dev.laneway.core.internal.queue.SessionEvent;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A run's waits for people. While it has any, its time limit does not run, and it is not stalled. */
final class RunWaits {
    private final LiveRun run;
    private int open;
    private @Nullable CompletableFuture<Void> nextWait;

    RunWaits(LiveRun run) {
        this.run = run;
    }

    void begin() {
        count(1);
        run.lease().stepAside();
        next().complete(null);
    }

    /** The wait ends, and the result completes, once the run has its lanes again. */
    CompletableFuture<Void> end() {
        return run.lease().comeBack().thenRun(() -> count(-1));
    }

    synchronized boolean any() {
        return open > 0;
    }

    /** Completes once the run waits, at once if it does now. */
    synchronized CompletableFuture<Void> next() {
        if (nextWait == null || (nextWait.isDone() && !any())) {
            nextWait = new CompletableFuture<>();
        }
        return nextWait;
    }

    /** Counting and telling are one step, so that the session hears of the changes in their order. */
    private synchronized void count(int change) {
        run.progress().progressed();
        boolean before = any();
        open += change;
        if (any() != before) {
            run.tell(new SessionEvent.Waiting(run.runId(), any()));
        }
    }
}

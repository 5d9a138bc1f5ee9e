package dev.laneway.core.internal.background;

import dev.laneway.core.internal.commit.Transaction;
import dev.laneway.sdk.runtime.RunResult;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** The calls that wait for a subagent's result, by task. They outlast a reload, so only a commit changes the shard's own. */
public final class AwaitedResults {
    private final Map<Long, CompletableFuture<RunResult>> committed;
    private final Map<Long, CompletableFuture<RunResult>> current;

    /** @param committed the shard's own, which this keeps up to date */
    public AwaitedResults(Map<Long, CompletableFuture<RunResult>> committed) {
        this.committed = committed;
        current = new HashMap<>(committed);
    }

    public boolean has(long task) {
        return current.containsKey(task);
    }

    void add(Transaction transaction, long task, CompletableFuture<RunResult> result) {
        current.put(task, result);
        transaction.afterCommit(() -> committed.put(task, result));
    }

    /** Returns whether a call was waiting. */
    boolean complete(Transaction transaction, long task, RunResult result) {
        CompletableFuture<RunResult> waiter = current.remove(task);
        if (waiter != null) {
            transaction.afterCommit(() -> {
                committed.remove(task);
                waiter.complete(result);
            });
        }
        return waiter != null;
    }
}

package dev.laneway.core.internal.shard;

import dev.laneway.core.internal.commit.CommitLoop;
import dev.laneway.core.store.OpenMessage;
import dev.laneway.core.store.Store;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;

/**
 * Shows each shard that loads its own open messages. The store can only list those of all shards, so the shards that ask
 * while one scan is under way share the next: a node that takes many at once reads the list twice, and not once for each.
 */
final class OpenScans {
    private final Store store;
    private final ToIntFunction<String> shardOf;
    private final ReentrantLock scanning = new ReentrantLock();

    /** Guarded by this. A scan is of use only to those who asked before it began. */
    private Scan next = new Scan();

    OpenScans(Store store, ToIntFunction<String> shardOf) {
        this.store = store;
        this.shardOf = shardOf;
    }

    /** Blocks. The visitor may be called on another shard's thread. */
    void scan(int shard, Consumer<OpenMessage> visitor) {
        Scan own;
        synchronized (this) {
            own = next;
            own.visitors.put(shard, visitor);
        }
        scanning.lock();
        try {
            if (!own.result.isDone()) {
                run(own);
            }
        } finally {
            scanning.unlock();
        }
        CommitLoop.await(own.result);
    }

    private void run(Scan scan) {
        synchronized (this) {
            next = new Scan();
        }
        try {
            store.scanOpen(message -> {
                Consumer<OpenMessage> visitor = scan.visitors.get(shardOf.applyAsInt(message.session()));
                if (visitor != null) {
                    visitor.accept(message);
                }
            });
            scan.result.complete(true);
        } catch (RuntimeException | Error failure) {
            scan.result.completeExceptionally(failure);
        }
    }

    private static final class Scan {
        final Map<Integer, Consumer<OpenMessage>> visitors = new HashMap<>();
        final CompletableFuture<Boolean> result = new CompletableFuture<>();
    }
}

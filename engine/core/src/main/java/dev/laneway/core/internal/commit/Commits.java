package dev.laneway.core.internal.commit;

import dev.laneway.core.cluster.Cluster;
import dev.laneway.core.store.Change;
import dev.laneway.core.store.Store;
import dev.laneway.core.store.StoreException;
import dev.laneway.core.time.Threads;
import dev.laneway.core.time.Timekeeper;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;

/**
 * Commits what belongs to no shard, and keeps nothing in memory. A lone node has one of these. In a cluster each channel
 * account has its own, and the one that is injected is the node's alone, so it orders nothing between nodes.
 */
@Singleton
public final class Commits {
    private static final int NO_SHARD = -1;

    private final CommitLoop<Memory> loop;
    private final Threads threads;

    @Inject
    Commits(Optional<Cluster> cluster, Store store, Timekeeper time, Threads threads) {
        this(new CommitLoop<>(numberOfNode(cluster), store, time, () -> new Memory() {}, () -> {}), threads);
    }

    private Commits(CommitLoop<Memory> loop, Threads threads) {
        this.loop = loop;
        this.threads = threads;
    }

    /** In a cluster, a node's loop must fence no other node's, and no unit's. */
    private static int numberOfNode(Optional<Cluster> cluster) {
        return cluster.isEmpty()
                ? NO_SHARD
                : ThreadLocalRandom.current().nextInt(Integer.MIN_VALUE, UnitNumbers.LOWEST);
    }

    /**
     * For a unit that is no shard. Starting it fences the unit's last owner. Blocks.
     *
     * @param onEnd called once, on the loop, when it has stopped or has been fenced
     */
    public static Commits ofUnit(
            String unit, String owner, Store store, Timekeeper time, Threads threads, Runnable onEnd) {
        FencedWriter writer = new FencedWriter(UnitNumbers.of(unit, owner, store), unit, owner, store);
        return new Commits(
                new CommitLoop<>("laneway-" + unit, writer, store, time, () -> new Memory() {}, onEnd), threads);
    }

    public void start() {
        loop.start(threads);
    }

    /** See {@link CommitLoop#confirmed}. */
    public CompletableFuture<Void> confirmed() {
        return loop.confirmed();
    }

    /** See {@link CommitLoop#confirm}. */
    public CompletableFuture<Void> confirm() {
        return loop.confirm();
    }

    public boolean isOpen() {
        return loop.isOpen();
    }

    /** See {@link CommitLoop#finish}. */
    public CompletableFuture<Void> finish(StoreException why) {
        return loop.finish(why);
    }

    /** See {@link CommitLoop#abandon}. */
    public CompletableFuture<Void> abandon(StoreException why) {
        return loop.abandon(why);
    }

    /** Asks for a change. The result fails if it is not stored. */
    public CompletableFuture<Boolean> attempt(Consumer<Transaction> job) {
        return loop.call(Subject.NONE, (nothing, transaction) -> {
            job.accept(transaction);
            return true;
        });
    }

    /** Runs a job, however long the store is out of service. */
    public CompletableFuture<Void> post(Consumer<Transaction> job) {
        return loop.post(Subject.NONE, (nothing, transaction) -> job.accept(transaction));
    }

    public CompletableFuture<Void> write(List<Change> changes) {
        return post(transaction -> changes.forEach(transaction::write));
    }

    public Optional<String> trouble() {
        return loop.trouble();
    }

    public void stop() {
        loop.stop();
    }
}

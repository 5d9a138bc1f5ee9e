package dev.laneway.core.internal.commit;

import dev.laneway.core.store.Change;
import dev.laneway.core.store.Store;
import dev.laneway.core.time.Threads;
import dev.laneway.core.time.Timekeeper;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Commits what belongs to no shard: the outbox's progress, pairings and channels' state. It keeps nothing in memory. */
@Singleton
public final class Commits {
    private static final int NO_SHARD = -1;

    private final CommitLoop<Memory> loop;
    private final Threads threads;

    @Inject
    public Commits(Store store, Timekeeper time, Threads threads) {
        this.threads = threads;
        loop = new CommitLoop<>(NO_SHARD, store, time, () -> new Memory() {}, () -> {});
    }

    public void start() {
        loop.start(threads);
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

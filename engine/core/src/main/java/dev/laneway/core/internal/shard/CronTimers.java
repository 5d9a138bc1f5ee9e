package dev.laneway.core.internal.shard;

import dev.laneway.core.background.Cron;
import dev.laneway.core.internal.background.BackgroundSettings;
import dev.laneway.core.internal.background.StoredTasks;
import dev.laneway.core.internal.commit.CommitLoop;
import dev.laneway.core.internal.commit.Subject;
import dev.laneway.core.internal.commit.Transaction;
import dev.laneway.core.time.Timekeeper;
import jakarta.inject.Inject;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.ToLongBiFunction;

/** Has each cron job's shard look at it when it is due. The timers belong to the node, so no reload or failure loses one. */
@Singleton
public final class CronTimers implements Cron {
    /** Timers do not follow the wall clock through a jump or a suspend, so a distant time is looked at this often. */
    private static final long MAX_SLEEP_MS = 60_000;

    private final Provider<BackgroundSettings> settings;
    private final Shards shards;
    private final Timekeeper time;
    private volatile boolean closed;

    @Inject
    CronTimers(Provider<BackgroundSettings> settings, Shards shards, Timekeeper time) {
        this.settings = settings;
        this.shards = shards;
        this.time = time;
    }

    /** Sets a timer for each job of the settings in force. Those of earlier settings come to nothing. */
    public void start() {
        settings.get().jobs.values().forEach(this::check);
    }

    public void close() {
        closed = true;
    }

    @Override
    public List<JobView> list() {
        return settings.get().jobs.values().stream()
                .map(job -> CommitLoop.await(shardOf(job).loop.read(memory -> memory.cron.view(job))))
                .toList();
    }

    @Override
    public Firing run(String id) {
        BackgroundSettings.Job job = settings.get().jobs.get(id);
        return job == null
                ? new Firing.NoSuchJob()
                : CommitLoop.await(shardOf(job)
                        .loop
                        .call(Subject.NONE, (memory, transaction) -> memory.cron.fire(transaction, job)));
    }

    private void check(BackgroundSettings.Job job) {
        var unused = look(job, (memory, transaction) -> memory.cron.fireIfDue(transaction, job))
                .exceptionallyCompose(
                        failure -> look(job, (memory, transaction) -> memory.cron.failIfDue(transaction, job)))
                .exceptionally(failure -> {
                    checkIn(MAX_SLEEP_MS, job);
                    return null;
                });
    }

    private CompletableFuture<Void> look(
            BackgroundSettings.Job job, ToLongBiFunction<ShardMemory, Transaction> dueNext) {
        return shardOf(job).loop.post(Subject.NONE, (memory, transaction) -> {
            if (isInForce(job)) {
                long dueAt = dueNext.applyAsLong(memory, transaction);
                transaction.afterCommit(() -> checkIn(Math.clamp(dueAt - time.wallClock(), 0, MAX_SLEEP_MS), job));
            }
        });
    }

    private void checkIn(long delayMs, BackgroundSettings.Job job) {
        if (isInForce(job)) {
            time.after(delayMs, () -> check(job));
        }
    }

    @SuppressWarnings("ReferenceEquality") // An equal job of later settings has a timer of its own.
    private boolean isInForce(BackgroundSettings.Job job) {
        return !closed && settings.get().jobs.get(job.id()) == job;
    }

    private Shard shardOf(BackgroundSettings.Job job) {
        return shards.of(StoredTasks.rootOfJob(job.id()));
    }
}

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
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.ToLongBiFunction;

/** Has each cron job's shard look at it when it is due. A job's timer runs on the node that holds its shard, outside the shard's memory, so no reload or failure loses it. */
@Singleton
public final class CronTimers implements Cron {
    /** Timers do not follow the wall clock through a jump or a suspend, so a distant time is looked at this often. */
    private static final long MAX_SLEEP_MS = 60_000;

    private final Provider<BackgroundSettings> settings;
    private final HeldShards shards;
    private final ShardRouter router;
    private final Timekeeper time;
    private volatile boolean started;
    private volatile boolean closed;

    @Inject
    CronTimers(Provider<BackgroundSettings> settings, HeldShards shards, ShardRouter router, Timekeeper time) {
        this.settings = settings;
        this.shards = shards;
        this.router = router;
        this.time = time;
        shards.serve(CronCalls.class, Served::new);
        shards.onTake(this::start);
    }

    /** Sets a timer for each job of the settings in force. Those of earlier settings come to nothing. */
    public void start() {
        started = true;
        shards.all().forEach(this::start);
    }

    private void start(Shard shard) {
        settings.get().jobs.values().stream()
                .filter(job -> started && shardOf(job.id()) == shard.index)
                .forEach(job -> check(shard, job));
    }

    public void close() {
        closed = true;
    }

    @Override
    public List<JobView> list() {
        return settings.get().jobs.keySet().stream()
                .map(id -> router.repeatable(shardOf(id), CronCalls.class, calls -> calls.view(id)))
                .toList()
                .stream()
                .flatMap(view -> CommitLoop.await(view).stream())
                .toList();
    }

    @Override
    public Firing run(String id) {
        return CommitLoop.await(router.once(shardOf(id), CronCalls.class, calls -> calls.fire(id)));
    }

    private void check(Shard shard, BackgroundSettings.Job job) {
        var unused = look(shard, job, (memory, transaction) -> memory.cron.fireIfDue(transaction, job))
                .exceptionallyCompose(
                        failure -> look(shard, job, (memory, transaction) -> memory.cron.failIfDue(transaction, job)))
                .exceptionally(failure -> {
                    checkIn(MAX_SLEEP_MS, shard, job);
                    return null;
                });
    }

    private CompletableFuture<Void> look(
            Shard shard, BackgroundSettings.Job job, ToLongBiFunction<ShardMemory, Transaction> dueNext) {
        return shard.loop.post(Subject.NONE, (memory, transaction) -> {
            if (isInForce(job)) {
                long dueAt = dueNext.applyAsLong(memory, transaction);
                transaction.afterCommit(
                        () -> checkIn(Math.clamp(dueAt - time.wallClock(), 0, MAX_SLEEP_MS), shard, job));
            }
        });
    }

    private void checkIn(long delayMs, Shard shard, BackgroundSettings.Job job) {
        if (isInForce(job) && shard.loop.isOpen()) {
            time.after(delayMs, () -> check(shard, job));
        }
    }

    @SuppressWarnings("ReferenceEquality") // An equal job of later settings has a timer of its own.
    private boolean isInForce(BackgroundSettings.Job job) {
        return !closed && settings.get().jobs.get(job.id()) == job;
    }

    private int shardOf(String job) {
        return shards.indexOf(StoredTasks.rootOfJob(job));
    }

    /** A job is as the configuration of its shard's node has it. */
    interface CronCalls {
        CompletableFuture<Optional<JobView>> view(String id);

        CompletableFuture<Firing> fire(String id);
    }

    private final class Served implements CronCalls {
        private final Shard shard;

        Served(Shard shard) {
            this.shard = shard;
        }

        @Override
        public CompletableFuture<Optional<JobView>> view(String id) {
            return shard.loop.read(
                    memory -> Optional.ofNullable(settings.get().jobs.get(id)).map(memory.cron::view));
        }

        @Override
        public CompletableFuture<Firing> fire(String id) {
            BackgroundSettings.Job job = settings.get().jobs.get(id);
            return job == null
                    ? CompletableFuture.completedFuture(new Firing.NoSuchJob())
                    : shard.loop.call(Subject.NONE, (memory, transaction) -> memory.cron.fire(transaction, job));
        }
    }
}

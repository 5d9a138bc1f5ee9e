package dev.laneway.core.internal.shard;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.laneway.core.api.Task;
import dev.laneway.core.internal.commit.CommitLoop;
import dev.laneway.core.internal.commit.Subject;
import dev.laneway.core.internal.commit.Transaction;
import dev.laneway.core.internal.queue.SessionEvent;
import dev.laneway.core.internal.run.LiveRun;
import dev.laneway.core.internal.run.RunHost;
import dev.laneway.core.internal.session.LiveRuns;
import dev.laneway.core.internal.session.SessionLoader;
import dev.laneway.core.internal.usage.UsageLedger;
import dev.laneway.core.store.Change;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.Subagents;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A set of sessions with one commit loop. What it has read from the store is its {@link ShardMemory}, which is disposable.
 * This class holds only what must outlast a reload: the runs that are at work, and whether turns may start.
 */
final class Shard implements RunHost {
    private static final Logger LOG = LoggerFactory.getLogger(Shard.class);

    final int index;
    final Predicate<String> owns;
    final CommitLoop<ShardMemory> loop;

    // Confined to the loop.
    final LiveRuns liveRuns = new LiveRuns();
    final Map<Long, CompletableFuture<RunResult>> awaitedResults = new HashMap<>();
    final Map<String, Integer> failures = new HashMap<>();
    boolean runsOnlySome;
    boolean isSuspended;
    volatile Predicate<String> mayRun = session -> false;

    private final ShardServices services;
    private final UsageLedger usage = new UsageLedger();
    private volatile boolean isOpen;

    Shard(int index, Predicate<String> owns, ShardServices services) {
        this.index = index;
        this.owns = owns;
        this.services = services;
        loop = new CommitLoop<>(
                index, services.sessions().store, services.sessions().time, this::load, this::abandonRuns);
    }

    /** Takes the shard, and waits until what an earlier process left is settled and its first sessions are loaded. */
    void open() {
        loop.start(services.threads());
        SessionLoader loader = CommitLoop.await(loop.call(Subject.NONE, (memory, transaction) -> {
            memory.tasks.settleRestart(transaction);
            transaction.afterCommit(() -> isOpen = true);
            return memory.loader;
        }));
        CommitLoop.await(loader.started());
    }

    /**
     * Lets turns start.
     *
     * @param only the sessions that may; empty for all
     * @param first a session that may, and that should not wait to be loaded
     */
    void start(Optional<Predicate<String>> only, Optional<String> first) {
        // One job, so that no session can start ahead of those that were held back before it.
        post(null, (memory, transaction) -> {
            mayRun = only.orElse(session -> true);
            runsOnlySome = only.isPresent();
            // Also those whose runtime is missing, so that their senders are told.
            memory.sessions.starts().reconsider(transaction, true);
            first.filter(owns)
                    .ifPresent(key -> Stream.concat(
                                    Stream.of(key),
                                    memory.taskStore.under(key).stream().map(Task::session))
                            .forEach(session -> memory.sessions.starts().call(transaction, session, false)));
        });
    }

    /** Starts no more turns. The result completes when the runs that are live now have ended. */
    CompletableFuture<Void> drain() {
        return loop.read(memory -> {
                    mayRun = session -> false;
                    return liveRuns.all();
                })
                .thenCompose(runs -> CompletableFuture.allOf(
                        runs.stream().map(LiveRun::exitedOrWaiting).toArray(CompletableFuture<?>[]::new)));
    }

    /** Cuts the runs that are still live, so that the next start resumes them without counting a crash. */
    CompletableFuture<Void> suspend() {
        return loop.post(Subject.NONE, (memory, transaction) -> {
            // The drain says so only after its commit, which may be this one.
            mayRun = session -> false;
            liveRuns.all().forEach(run -> run.meter().stage(transaction));
            memory.sessions.suspend(transaction);
            transaction.afterCommit(() -> isSuspended = true);
        });
    }

    /** Reports something that has happened. If it can never be stored, that is logged. */
    void post(@Nullable String session, BiConsumer<ShardMemory, Transaction> job) {
        CompletableFuture<Void> unused = loop.post(Subject.of(session), job);
    }

    @Override
    public CompletableFuture<Void> report(LiveRun run, List<Change> writes, List<SessionEvent> events) {
        Subject subject = Subject.of(run.session());
        BiConsumer<ShardMemory, Transaction> job = (memory, transaction) -> {
            transaction.changingMemory();
            memory.sessions.report(transaction, run, writes, events);
            // Also for a run that has lost its lease, since its tokens are spent all the same.
            if (transaction.hasWrites() || events.stream().anyMatch(SessionEvent.OfEnd.class::isInstance)) {
                run.meter().stage(transaction);
            }
        };
        return loop.post(subject, job).exceptionallyCompose(failure -> {
            if (!loop.isOpen()) {
                return CompletableFuture.failedFuture(failure);
            }
            // Only this run fails. The same job now ends it, and stores nothing of the runtime's.
            run.markUnstorable();
            return blameIfGivenUp(run.session(), loop.post(subject, job));
        });
    }

    @Override
    public Subagents subagentsOf(LiveRun run) {
        return new RunSubagents(run, this);
    }

    @Override
    public UsageLedger usage() {
        return usage;
    }

    /** A reload would make the same job again, so the next load fails the session instead of restoring it. */
    @CanIgnoreReturnValue
    CompletableFuture<Void> blameIfGivenUp(@Nullable String session, CompletableFuture<Void> job) {
        return job.whenComplete((stored, failure) -> {
            if (failure != null && session != null && loop.isOpen()) {
                LOG.error("The session {} cannot go on, so its messages fail", session);
                failures.merge(session, 1, Integer::sum);
            }
        });
    }

    private ShardMemory load() {
        ShardMemory memory = new ShardMemory(this, services, !isOpen);
        for (String key : memory.loader.scan().reversed()) {
            blameIfGivenUp(
                    key,
                    loop.postFirst(
                            Subject.of(key),
                            memory.own(transaction -> memory.sessions.starts().call(transaction, key, true))));
        }
        return memory;
    }

    private void abandonRuns() {
        liveRuns.all().forEach(run -> liveRuns.abandon(run.session()));
    }
}

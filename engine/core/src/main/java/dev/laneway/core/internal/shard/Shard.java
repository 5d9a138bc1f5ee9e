package dev.laneway.core.internal.shard;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.laneway.core.admission.Admitted;
import dev.laneway.core.api.Task;
import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.internal.admission.Prepared;
import dev.laneway.core.internal.commit.CommitLoop;
import dev.laneway.core.internal.commit.Subject;
import dev.laneway.core.internal.commit.Transaction;
import dev.laneway.core.internal.queue.SessionEvent;
import dev.laneway.core.internal.run.LiveRun;
import dev.laneway.core.internal.run.RunHost;
import dev.laneway.core.internal.session.LiveRuns;
import dev.laneway.core.internal.session.SessionLoader;
import dev.laneway.core.internal.time.Futures;
import dev.laneway.core.internal.usage.UsageLedger;
import dev.laneway.core.store.Change;
import dev.laneway.core.store.StoreException;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.Subagents;
import java.time.Duration;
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

    /** How long live runs may go on while the next owner waits. */
    private static final Duration HAND_OVER_GRACE = Duration.ofSeconds(1);

    /** How long a hand-over waits for the store. */
    private static final Duration HAND_OVER_PATIENCE = Duration.ofSeconds(2);

    final int index;
    final Predicate<String> owns;
    final CommitLoop<ShardMemory> loop;
    final OpenScans scans;
    final FenceCheck fence;
    final LiveRuns liveRuns = new LiveRuns();
    volatile boolean isLeaving;

    // Confined to the loop.
    final Map<Long, CompletableFuture<RunResult>> awaitedResults = new HashMap<>();
    final Map<String, Integer> failures = new HashMap<>();
    boolean runsOnlySome;
    boolean isSuspended;
    volatile Predicate<String> mayRun = session -> false;

    private final ShardServices services;
    private final UsageLedger usage = new UsageLedger();
    private volatile boolean isOpen;

    Shard(int index, String owner, Predicate<String> owns, OpenScans scans, ShardServices services) {
        this.scans = scans;
        this.index = index;
        this.owns = owns;
        this.services = services;
        loop = new CommitLoop<>(
                index, owner, services.sessions().store, services.sessions().time, this::load, this::end);
        fence = new FenceCheck(this, services.sessions().time);
    }

    /** How a call to a shard fails that has left this node. */
    static StoreException moved(int index) {
        return new StoreException(
                StoreException.Kind.FENCED, "Shard " + index + " is on its way to another node.", null);
    }

    /** Takes the shard, and waits until what an earlier process left is settled and its first sessions are loaded. */
    void open() {
        loop.start(services.threads());
        try {
            if (services.peers().isCluster()) {
                services.sessions().numbers.skipAhead();
            }
            SessionLoader loader = CommitLoop.await(loop.call(Subject.NONE, (memory, transaction) -> {
                memory.tasks.settleRestart(transaction);
                transaction.afterCommit(() -> isOpen = true);
                return memory.loader;
            }));
            CommitLoop.await(loader.started());
        } catch (RuntimeException failure) {
            loop.stop();
            throw failure;
        }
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
                .thenCompose(runs -> Futures.allOf(runs.stream().map(LiveRun::exitedOrWaiting)));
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

    /** Lets live runs go on for a moment, leaves the rest to the next owner, and has the loop end. Blocks. */
    void handOver() {
        awaitAtMost(HAND_OVER_GRACE, drain());
        List<LiveRun> cut = liveRuns.all();
        if (awaitAtMost(HAND_OVER_PATIENCE, suspend())) {
            // Their resumed selves should not begin while they are still in a call.
            awaitAtMost(HAND_OVER_GRACE.dividedBy(2), Futures.allOf(cut.stream().map(LiveRun::exited)));
            var unused = loop.finish(moved(index));
        } else {
            lose();
        }
    }

    /** Stops the runs and refuses everything. It does not wait for the loop, which may be stuck in the store. */
    void lose() {
        var unused = loop.abandon(moved(index));
        liveRuns.all().forEach(LiveRun::abort);
    }

    /** Never blocks. The result completes on the loop, after the commit that decides it. */
    CompletableFuture<Admitted> admit(Prepared prepared) {
        CompletableFuture<Admitted> answer = new CompletableFuture<>();
        var unused = loop.call(new Subject(prepared.session(), prepared.seenKey()), (memory, transaction) -> {
                    memory.intake.consider(transaction, prepared, answer);
                    return true;
                })
                .exceptionally(answer::completeExceptionally);
        return answer;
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
    public CompletableFuture<Void> confirmed() {
        return services.peers().isCluster() ? loop.confirmed() : CompletableFuture.completedFuture(null);
    }

    @Override
    public CompletableFuture<Void> storeAnswers() {
        return loop.confirm();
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

    private void end() {
        liveRuns.all().forEach(run -> liveRuns.abandon(run.session()));
        services.sessions().backlog.forget(index);
        if (services.peers().isCluster() && loop.isInDoubt()) {
            // The next owner tells of nothing that has ended, and the nodes go on waiting for the events of that
            // commit.
            services.sessions().events.publish(new EngineEvent.Missed());
        }
    }

    /** Returns whether the step succeeded in time. */
    @CanIgnoreReturnValue
    private boolean awaitAtMost(Duration limit, CompletableFuture<?> step) {
        return services.deadlines().succeedsWithin(limit, step).join();
    }
}

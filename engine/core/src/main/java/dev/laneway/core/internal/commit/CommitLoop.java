package dev.laneway.core.internal.commit;

import static java.util.Objects.requireNonNull;

import dev.laneway.core.store.Store;
import dev.laneway.core.store.StoreException;
import dev.laneway.core.store.StoreException.Kind;
import dev.laneway.core.time.Threads;
import dev.laneway.core.time.Timekeeper;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The one thread that decides and commits for a shard.
 *
 * <p>It takes the jobs that have queued up, runs each against memory, commits all their writes at once, and then performs
 * their effects. A lone job therefore waits for nothing but its own commit, and under load many share one. Since nothing
 * else touches that memory, it needs no locks and every race is an order of jobs. Jobs and effects must neither wait for
 * another thread nor run plugin code.
 *
 * <p>Nothing is ever rolled back. If a group is not stored, or a job throws halfway, the memory is thrown away and the jobs
 * run again on one that is loaded from the store. If the store does not know whether a group was stored, raising the epoch
 * tells, so no effect is lost and no job is stored twice.
 */
public final class CommitLoop<M extends Memory> {
    private static final Logger LOG = LoggerFactory.getLogger(CommitLoop.class);
    private static final int MAX_GROUP = 1024;
    private static final long RETRY_MS = 1000;
    private static final long STUCK_MS = 60_000;
    private static final long THROW_REMEMBERED_MS = Duration.ofDays(1).toMillis();
    private static final long IDLE = Long.MAX_VALUE;

    /** A job that fails alone this often, while the store takes other commits, is taken to be the cause. */
    private static final int MAX_UNEXPLAINED_FAILURES = 3;

    /** Requests get a new try only after this many times the last load's time, so that loading cannot fill the thread. */
    private static final int REST_PER_LOAD = 4;

    /** For how long a commit that passed the fence shows that the shard is this node's. No takeover is so quick. */
    private static final long CONFIRMED_FOR_MS = 4000;

    private final String name;
    private final Store store;
    private final FencedWriter writer;
    private final Supplier<M> loader;
    private final Runnable onEnd;
    private final Timekeeper time;
    private final BlockingQueue<Job<M>> incoming = new LinkedBlockingQueue<>();
    private final CompletableFuture<@Nullable Void> stopped = new CompletableFuture<>();
    private @Nullable StoreException refusal;
    private volatile @Nullable StoreException trouble;
    private volatile long busySince = IDLE;
    private volatile long confirmedAt;
    private volatile boolean running = true;

    // Confined to the loop.
    private final Deque<Job<M>> pending = new ArrayDeque<>();
    private final Map<Object, Integer> unexplainedFailures = new HashMap<>();
    private final Map<Object, Long> threwAt = new HashMap<>();
    private @Nullable M memory;
    private @Nullable Failed<M> unsettled;
    private boolean mayWrite;
    private int commitsToMakeAlone;
    private long loadMs;
    private long restUntil;
    private Timekeeper.Timer retryTimer = Timekeeper.Timer.NONE;

    /**
     * Starts nothing yet.
     *
     * @param loader reads a fresh memory from the store, on the loop. It may call {@link #postFirst}.
     * @param onEnd called on the loop, once, when it has stopped, died or lost the shard to another owner
     */
    public CommitLoop(int shard, Store store, Timekeeper time, Supplier<M> loader, Runnable onEnd) {
        this(shard, UUID.randomUUID().toString(), store, time, loader, onEnd);
    }

    /** As the other, for a node of a cluster, which claims under its own identity. */
    public CommitLoop(int shard, String owner, Store store, Timekeeper time, Supplier<M> loader, Runnable onEnd) {
        this(
                shard < 0 ? "laneway-commit" : "laneway-shard-" + shard,
                new FencedWriter(shard, null, owner, store),
                store,
                time,
                loader,
                onEnd);
    }

    CommitLoop(String name, FencedWriter writer, Store store, Timekeeper time, Supplier<M> loader, Runnable onEnd) {
        this.name = name;
        this.writer = writer;
        this.store = store;
        this.time = time;
        this.loader = loader;
        this.onEnd = onEnd;
    }

    /** Takes the shard, and starts the thread. */
    public void start(Threads threads) {
        confirmedAt = time.now();
        try {
            writer.raiseEpoch();
        } catch (RuntimeException failure) {
            close(asStoreFailure(failure));
            stopped.complete(null);
            throw failure;
        }
        mayWrite = true;
        threads.startPlatform(name, this::run);
    }

    /** Asks for a change. The result completes on the loop after the commit, or fails if there is none. */
    public <T> CompletableFuture<T> call(Subject subject, BiFunction<M, Transaction, T> work) {
        CompletableFuture<T> result = new CompletableFuture<>();
        enqueue(new Job<>(Job.Kind.REQUEST, subject, result, (current, transaction) -> {
            T value = work.apply(current, transaction);
            transaction.afterCommit(() -> result.complete(value));
        }));
        return result;
    }

    /**
     * Reports what has happened, and waits out a store that cannot write. The result fails, on the loop, only if the job
     * is itself why it cannot be stored, or if the loop stops first.
     */
    public CompletableFuture<Void> post(Subject subject, BiConsumer<M, Transaction> work) {
        CompletableFuture<Void> result = new CompletableFuture<>();
        enqueue(fact(subject, result, work));
        return result;
    }

    /** As {@link #post}, ahead of all other jobs. For the loop's own thread, between groups. */
    public CompletableFuture<Void> postFirst(Subject subject, BiConsumer<M, Transaction> work) {
        CompletableFuture<Void> result = new CompletableFuture<>();
        pending.addFirst(fact(subject, result, work));
        return result;
    }

    /** Reads the memory between commits, even while the store cannot write. */
    public <T> CompletableFuture<T> read(Function<M, T> query) {
        CompletableFuture<T> result = new CompletableFuture<>();
        enqueue(new Job<>(
                Job.Kind.QUERY,
                Subject.NONE,
                result,
                (current, transaction) ->
                        transaction.afterCommit(() -> result.completeAsync(() -> query.apply(current), Runnable::run)
                                .isDone())));
        return result;
    }

    /**
     * Completes once a commit that began in the last few seconds has passed the fence, at once if one has. A node that has
     * been frozen learns here that it has lost the shard. It waits out a store that cannot write, and fails if the loop ends.
     */
    public CompletableFuture<Void> confirmed() {
        return isOpen() && unconfirmedMs() < CONFIRMED_FOR_MS ? CompletableFuture.completedFuture(null) : confirm();
    }

    /** As {@link #confirmed}, with a commit that is yet to begin. */
    public CompletableFuture<Void> confirm() {
        return post(Subject.NONE, (current, transaction) -> transaction.testsFence = true);
    }

    /** The time since the last commit that passed the fence began. */
    public long unconfirmedMs() {
        return time.now() - confirmedAt;
    }

    /** Waits for a result, and throws its failure as it is. */
    public static <T> T await(CompletableFuture<T> result) {
        try {
            return result.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** Why the loop cannot work, while it cannot. */
    public Optional<String> trouble() {
        if (busySince < time.now() - STUCK_MS) {
            return Optional.of("The thread " + name + " has been stuck for over a minute.");
        }
        return Optional.ofNullable(trouble).map(Throwable::getMessage);
    }

    /** Whether a commit may have been stored whose effects have not been performed. For the loop's own thread. */
    public boolean isInDoubt() {
        return unsettled != null && unsettled.transaction != null;
    }

    /** Whether jobs are still taken. If not, a job's failure says nothing about the job. */
    public synchronized boolean isOpen() {
        return refusal == null;
    }

    /** Gives the jobs that are queued one more try, and refuses later ones. */
    public void stop() {
        finish(new StoreException(Kind.UNAVAILABLE, "Laneway has stopped.", null))
                .join();
    }

    /** As {@link #stop}, without waiting. The result completes when the thread has ended. */
    public CompletableFuture<Void> finish(StoreException why) {
        CompletableFuture<Void> last = new CompletableFuture<>();
        var unused = last.whenComplete((done, failure) -> running = false);
        synchronized (this) {
            if (refusal == null) {
                refusal = why;
                incoming.add(wakeUp(last));
            }
        }
        return ended();
    }

    /** As {@link #finish}, but it refuses the queued jobs too. Only a commit that has begun may still be stored. */
    public synchronized CompletableFuture<Void> abandon(StoreException why) {
        running = false;
        return finish(why);
    }

    /** Completes when the thread has ended, for whatever reason. */
    public CompletableFuture<Void> ended() {
        return stopped.thenRun(() -> {});
    }

    private Job<M> fact(Subject subject, CompletableFuture<Void> result, BiConsumer<M, Transaction> work) {
        return new Job<>(Job.Kind.FACT, subject, result, (current, transaction) -> {
            work.accept(current, transaction);
            transaction.afterCommit(() -> result.complete(null));
        });
    }

    /** A request for nothing, which makes the loop try the store again. */
    private Job<M> wakeUp(CompletableFuture<Void> result) {
        return new Job<>(
                Job.Kind.REQUEST,
                Subject.NONE,
                result,
                (current, transaction) -> transaction.afterCommit(() -> result.complete(null)));
    }

    private void enqueue(Job<M> job) {
        StoreException refused;
        synchronized (this) {
            refused = refusal;
            if (refused == null) {
                incoming.add(job);
                return;
            }
        }
        job.fail(refused);
    }

    private void run() {
        try {
            while (running) {
                if (pending.isEmpty() || !mayWrite) {
                    busySince = IDLE;
                    pending.add(incoming.take());
                }
                busySince = time.now();
                incoming.drainTo(pending, mayWrite ? Math.max(0, MAX_GROUP - pending.size()) : Integer.MAX_VALUE);
                if (!running) {
                    break;
                }
                if (mayWrite) {
                    commitNextGroup();
                } else {
                    workWithoutStore();
                }
            }
        } catch (InterruptedException | RuntimeException | Error failure) {
            LOG.error("The thread {} has died", name, failure);
            close(new StoreException(Kind.UNAVAILABLE, "The engine has failed; its log has the cause.", failure));
        } finally {
            busySince = IDLE;
            retryTimer.cancel();
            incoming.drainTo(pending);
            StoreException last;
            synchronized (this) {
                last = requireNonNull(refusal);
            }
            if (unsettled != null) {
                failInDoubt(unsettled, last);
                pending.addAll(unsettled.group);
            }
            List.copyOf(pending).forEach(job -> job.fail(last));
            try {
                discardMemory();
                onEnd.run();
            } finally {
                stopped.complete(null);
            }
        }
    }

    private void commitNextGroup() {
        List<Job<M>> group = new ArrayList<>();
        Transaction transaction = new Transaction();
        do {
            if (!runPending(group, transaction)) {
                return;
            }
        } while (takeLateRequests(largestGroup() - group.size()));
        if (!transaction.changes.isEmpty() || transaction.testsFence) {
            long began = time.now();
            try {
                writer.commit(transaction.changes);
            } catch (RuntimeException | Error failure) {
                recoverFrom(new Failed<>(group, asStoreFailure(failure), transaction));
                return;
            }
            confirmedAt = began;
            commitsToMakeAlone = Math.max(0, commitsToMakeAlone - 1);
            group.forEach(job -> unexplainedFailures.remove(job.culprit()));
        }
        performEffects(transaction);
    }

    /** A group that wrote nothing shows that the store works only if no job is left that might yet fail. */
    private void performEffects(Transaction stored) {
        if (trouble != null && (!stored.changes.isEmpty() || pending.isEmpty())) {
            trouble = null;
            LOG.info("The store can write again.");
        }
        stored.committed();
        loaded().committed();
    }

    /** Adds pending jobs to the group and runs them. Returns false if the group has failed, and has been dealt with. */
    private boolean runPending(List<Job<M>> group, Transaction transaction) {
        List<Job<M>> jobs = new ArrayList<>();
        M current;
        try {
            current = loaded();
            int room = largestGroup() - group.size();
            while (!pending.isEmpty() && jobs.size() < room) {
                jobs.add(pending.removeFirst());
            }
            jobs.removeIf(Job::isOver);
            group.addAll(jobs);
            current.prepare(jobs.stream().map(job -> job.subject).toList());
        } catch (RuntimeException failure) {
            recoverFrom(new Failed<>(group, asStoreFailure(failure), null));
            return false;
        }
        for (Job<M> job : jobs) {
            transaction.memoryChanged = false;
            try {
                job.work.accept(current, transaction);
                current.finishJob(transaction);
            } catch (StoreException failure) {
                recoverFrom(new Failed<>(group, failure, null));
                return false;
            } catch (RuntimeException | Error failure) {
                LOG.error("A job of the engine failed", failure);
                if (transaction.memoryChanged || failure instanceof Error) {
                    runAgainOnFreshMemory(group);
                    if (job.kind != Job.Kind.FACT || hasThrownBefore(job)) {
                        job.fail(failure);
                    }
                    return false;
                }
                transaction.afterCommit(() -> job.fail(failure));
            }
        }
        return true;
    }

    /**
     * Lets the requests that came while the group ran share its commit. Otherwise senders who were answered together
     * would split over two commits. Any other job ends the group, since one of the group may have posted it for later.
     */
    private boolean takeLateRequests(int room) {
        if (!running || !pending.isEmpty()) {
            return false;
        }
        for (Job<M> next = incoming.peek();
                next != null && next.kind == Job.Kind.REQUEST && pending.size() < room;
                next = incoming.peek()) {
            pending.add(incoming.remove());
        }
        return !pending.isEmpty();
    }

    private int largestGroup() {
        return commitsToMakeAlone > 0 ? 1 : Math.min(MAX_GROUP, loaded().largestGroup());
    }

    /** What has happened cannot be asked for again, so a cause that may pass, such as a full heap, gets one more try. */
    private boolean hasThrownBefore(Job<M> fact) {
        long now = time.now();
        threwAt.values().removeIf(then -> now - then > THROW_REMEMBERED_MS);
        return threwAt.put(fact.culprit(), now) != null;
    }

    private void recoverFrom(Failed<M> failed) {
        mayWrite = false;
        StoreException failure = failed.failure;
        if (failure.kind() == Kind.UNAVAILABLE || failure.kind() == Kind.FENCED || failed.group.isEmpty()) {
            runAgainOnFreshMemory(failed.group);
            rest(failure);
        } else {
            unsettled = failed;
            tryStore();
        }
    }

    private void workWithoutStore() {
        if (pending.stream().anyMatch(job -> job.kind == Job.Kind.REQUEST) && time.now() >= restUntil) {
            tryStore();
        } else {
            turnAway(requireNonNull(trouble));
        }
    }

    private void tryStore() {
        try {
            boolean isStored = writer.raiseEpoch();
            Failed<M> failed = unsettled;
            unsettled = null;
            if (failed != null && failed.transaction != null && isStored) {
                performEffects(failed.transaction);
            } else {
                if (failed != null) {
                    runAgainOnFreshMemory(failed.group);
                }
                writer.commit(List.of());
                if (failed != null) {
                    findCause(failed);
                }
            }
            mayWrite = true;
        } catch (RuntimeException failure) {
            rest(asStoreFailure(failure));
        }
    }

    /** The store works, so one of the group may be why it failed. */
    private void findCause(Failed<M> failed) {
        if (failed.group.size() > 1) {
            // More than the group, because a load makes jobs of its own.
            commitsToMakeAlone = 2 * failed.group.size() + 16;
            return;
        }
        Job<M> job = failed.group.getFirst();
        String id = job.subject.seenKey();
        if (id != null
                && failed.failure.kind() == Kind.REJECTED
                && store.seen(id).isPresent()) {
            // Another shard has admitted the same id meanwhile, as the job finds when it runs again.
            return;
        }
        if (job.kind == Job.Kind.REQUEST
                || failed.failure.kind() == Kind.REJECTED
                || unexplainedFailures.merge(job.culprit(), 1, Integer::sum) >= MAX_UNEXPLAINED_FAILURES) {
            LOG.error("One job could not be stored, and is given up. {}", failed.failure.getMessage());
            unexplainedFailures.remove(job.culprit());
            job.fail(new StoreException(Kind.REJECTED, String.valueOf(failed.failure.getMessage()), failed.failure));
        } else {
            commitsToMakeAlone = Math.max(commitsToMakeAlone, 16);
        }
    }

    private void rest(StoreException failure) {
        if (failure.kind() == Kind.FENCED) {
            LOG.error("{} This engine commits nothing more for it, and stops its runs.", failure.getMessage());
            close(failure);
            return;
        }
        if (trouble == null) {
            LOG.error("{} Nothing is admitted until the store can write again.", failure.getMessage());
        }
        trouble = failure;
        restUntil = time.now() + REST_PER_LOAD * loadMs;
        retryTimer.cancel();
        retryTimer = time.after(
                Math.max(RETRY_MS, REST_PER_LOAD * loadMs + 1), () -> enqueue(wakeUp(new CompletableFuture<>())));
        turnAway(failure);
    }

    /** Refuses the requests and answers the queries. Facts stay. */
    private void turnAway(StoreException failure) {
        List<Job<M>> jobs = new ArrayList<>(pending);
        pending.removeIf(job -> job.kind != Job.Kind.FACT || job.isOver());
        if (unsettled != null) {
            failInDoubt(unsettled, failure);
            jobs.addAll(unsettled.group);
        }
        for (Job<M> job : jobs) {
            if (job.kind == Job.Kind.REQUEST) {
                job.fail(failure);
            } else if (job.kind == Job.Kind.QUERY && !job.isOver()) {
                answer(job);
            }
        }
    }

    /** Whatever keeps the loop from finding out, even a fence, nobody may be told that the group was not stored. */
    private void failInDoubt(Failed<M> failed, StoreException cause) {
        StoreException doubt = new StoreException(Kind.UNKNOWN, String.valueOf(cause.getMessage()), cause);
        failed.group.stream().filter(job -> job.kind == Job.Kind.REQUEST).forEach(job -> job.fail(doubt));
        if (memory != null) {
            memory.inDoubt(doubt);
        }
    }

    private void answer(Job<M> query) {
        try {
            Transaction nothing = new Transaction();
            query.work.accept(loaded(), nothing);
            nothing.committed();
        } catch (RuntimeException failure) {
            query.fail(failure);
        }
    }

    private M loaded() {
        if (memory == null) {
            long began = time.now();
            memory = loader.get();
            loadMs = time.now() - began;
        }
        return memory;
    }

    private void runAgainOnFreshMemory(List<Job<M>> group) {
        discardMemory();
        group.reversed().forEach(pending::addFirst);
    }

    private void discardMemory() {
        M old = memory;
        memory = null;
        if (old != null) {
            old.discard();
        }
    }

    private void close(StoreException why) {
        trouble = why;
        running = false;
        synchronized (this) {
            refusal = why;
        }
    }

    private static StoreException asStoreFailure(Throwable failure) {
        return failure instanceof StoreException known ? known : new StoreException(failure.toString(), failure);
    }

    /** @param transaction null if the group failed before its commit was tried */
    private record Failed<M>(
            List<Job<M>> group,
            StoreException failure,
            @Nullable Transaction transaction) {}
}

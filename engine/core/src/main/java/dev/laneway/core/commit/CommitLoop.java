package dev.laneway.core.commit;

import dev.laneway.core.store.Change;
import dev.laneway.core.store.Epoch;
import dev.laneway.core.store.Store;
import dev.laneway.core.store.StoreException;
import dev.laneway.core.time.Threads;
import dev.laneway.core.time.Timekeeper;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The engine's one decision-making thread, which is also the store's one writer.
 *
 * <p>It takes every job that has queued up, runs each against memory, commits all their writes at once, and then
 * performs their effects. A lone job therefore waits for nothing but its own commit, and under load many share one.
 * Since nothing else touches the state that jobs use, that state needs no locks and every race is an order of jobs.
 *
 * <p>If the commit fails, memory is rolled back and no effect happens. A {@linkplain #call call} then fails, so that
 * nothing unstored is acknowledged. A {@linkplain #post post} reports something that has already happened, such as the
 * end of a run, so it is run again, ahead of newer jobs, until it is stored.
 *
 * <p>Jobs and effects must neither block nor run plugin code.
 */
@Singleton
public final class CommitLoop {
    private static final Logger LOG = LoggerFactory.getLogger(CommitLoop.class);
    private static final int MAX_GROUP = 1024;
    private static final long RETRY_MS = 1000;
    private static final Job WAKE_UP = new Job(transaction -> {}, false, failure -> {});

    private final Store store;
    private final Timekeeper time;
    private final Threads threads;
    private final BlockingQueue<Job> jobs = new LinkedBlockingQueue<>();
    private final List<Job> retries = new ArrayList<>();
    private final CompletableFuture<@Nullable Void> stopped = new CompletableFuture<>();
    private Timekeeper.Timer retryTimer = Timekeeper.Timer.NONE;
    private final Epoch epoch;
    private long sequence;
    private boolean accepting = true;
    private boolean running = true;
    private volatile @Nullable String trouble;

    @Inject
    public CommitLoop(Store store, Timekeeper time, Threads threads) {
        this.store = store;
        this.epoch = store.claim(0, "engine");
        this.sequence = epoch.lastCommit();
        this.time = time;
        this.threads = threads;
    }

    public void start() {
        threads.startPlatform("laneway-commit", this::run);
    }

    /** Runs a job once. The result completes on the loop after the commit, or fails with a {@link StoreException}. */
    public <T> CompletableFuture<T> call(Function<Transaction, T> job) {
        CompletableFuture<T> result = new CompletableFuture<>();
        enqueue(new Job(
                transaction -> {
                    T value = job.apply(transaction);
                    transaction.afterCommit(() -> result.complete(value));
                },
                false,
                result::completeExceptionally));
        return result;
    }

    /** As {@link #call}, for a job that has no result. */
    public CompletableFuture<Void> attempt(Consumer<Transaction> job) {
        return submit(job, false);
    }

    /** Runs a job as often as it takes to store its writes. */
    public void post(Consumer<Transaction> job) {
        enqueue(new Job(job, true, failure -> {}));
    }

    /** Stores changes, however many tries that takes. The result fails only if the loop stops first. */
    public CompletableFuture<Void> write(List<Change> changes) {
        return settle(transaction -> changes.forEach(transaction::write));
    }

    /** As {@link #post}, with a result that completes after the commit, or fails if the loop stops first. */
    public CompletableFuture<Void> settle(Consumer<Transaction> job) {
        return submit(job, true);
    }

    private CompletableFuture<Void> submit(Consumer<Transaction> job, boolean retried) {
        CompletableFuture<Void> stored = new CompletableFuture<>();
        enqueue(new Job(
                transaction -> {
                    job.accept(transaction);
                    transaction.afterCommit(() -> stored.complete(null));
                },
                retried,
                stored::completeExceptionally));
        return stored;
    }

    /** Reads the loop's state between commits, when it agrees with the store, even if the store cannot write. */
    public <T> T read(Supplier<T> query) {
        CompletableFuture<T> result = new CompletableFuture<>();
        Runnable answer = () -> result.completeAsync(query, Runnable::run).isDone();
        enqueue(new Job(transaction -> transaction.afterCommit(answer), false, failure -> answer.run()));
        return await(result);
    }

    /** Waits for a result of {@link #call}, and throws its failure as it is. */
    public static <T> T await(CompletableFuture<T> result) {
        try {
            return result.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** Why the last commit failed, until one succeeds. */
    public Optional<String> trouble() {
        return Optional.ofNullable(trouble);
    }

    /** Runs the jobs that are queued, and refuses later ones. */
    public void stop() {
        synchronized (this) {
            accepting = false;
            jobs.add(new Job(transaction -> running = false, false, failure -> {}));
        }
        stopped.join();
    }

    private void enqueue(Job job) {
        synchronized (this) {
            if (accepting) {
                jobs.add(job);
                return;
            }
        }
        refuse(job);
    }

    private static void refuse(Job job) {
        job.onFailure.accept(new StoreException("Laneway has stopped.", null));
    }

    private void run() {
        try {
            while (running) {
                commit(nextGroup());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            retryTimer.cancel();
            retries.forEach(CommitLoop::refuse);
            stopped.complete(null);
        }
    }

    private List<Job> nextGroup() throws InterruptedException {
        Job first = jobs.take();
        List<Job> group = new ArrayList<>(retries);
        retries.clear();
        group.add(first);
        jobs.drainTo(group, MAX_GROUP);
        return group;
    }

    private void commit(List<Job> group) {
        Transaction all = new Transaction();
        List<Job> staged = new ArrayList<>(group.size());
        List<Runnable> failures = new ArrayList<>(0);
        for (Job job : group) {
            Transaction own = new Transaction();
            try {
                job.work.accept(own);
                all.absorb(own);
                staged.add(job);
            } catch (RuntimeException | Error failure) {
                own.rollBack();
                failures.add(() -> fail(job, failure));
            }
        }
        try {
            flush(all.changes);
        } catch (RuntimeException | Error failure) {
            all.rollBack();
            StoreException refusal =
                    failure instanceof StoreException known ? known : new StoreException(failure.toString(), failure);
            if (trouble == null) {
                LOG.error("{} Nothing is admitted until the store can write again.", refusal.getMessage());
            }
            trouble = refusal.getMessage();
            staged.forEach(job -> fail(job, refusal));
            failures.forEach(Runnable::run);
            return;
        }
        all.committed();
        failures.forEach(Runnable::run);
    }

    private void flush(List<Change> changes) {
        if (!changes.isEmpty()) {
            store.commit(epoch, ++sequence, changes);
            if (trouble != null) {
                trouble = null;
                LOG.info("The store can write again.");
            }
        }
    }

    private void fail(Job job, Throwable failure) {
        if (!(failure instanceof StoreException)) {
            LOG.error("A job of the engine failed", failure);
        } else if (job.retried) {
            if (retries.isEmpty()) {
                retryTimer.cancel();
                retryTimer = time.after(RETRY_MS, () -> enqueue(WAKE_UP));
            }
            retries.add(job);
            return;
        }
        job.onFailure.accept(failure);
    }

    private record Job(Consumer<Transaction> work, boolean retried, Consumer<Throwable> onFailure) {}
}

package dev.laneway.core.internal.time;

import dev.laneway.core.time.Threads;
import dev.laneway.core.time.Timekeeper;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;

/** Runs code that may never return, on a thread of its own, so that the caller can give up on it. */
@Singleton
public final class Deadlines {
    private final Timekeeper time;
    private final Threads threads;

    @Inject
    public Deadlines(Timekeeper time, Threads threads) {
        this.time = time;
        this.threads = threads;
    }

    /** The value, or nothing if it fails or is late. It may complete on the timers' thread, so what is chained must not block. */
    public <T> CompletableFuture<Optional<T>> within(Duration limit, CompletableFuture<T> value) {
        CompletableFuture<Optional<T>> result = value.handle((given, failure) -> Optional.ofNullable(given));
        Timekeeper.Timer timer = time.after(limit.toMillis(), () -> result.complete(Optional.empty()));
        return result.whenComplete((given, never) -> timer.cancel());
    }

    /** As {@link #within}, for a step that has no value. */
    public CompletableFuture<Boolean> succeedsWithin(Duration limit, CompletableFuture<?> step) {
        return within(limit, step.thenApply(done -> true)).thenApply(Optional::isPresent);
    }

    /**
     * Starts the work. Past the limit, the result fails with a {@link TimeoutException} and the work is interrupted.
     *
     * @param what names the work, in the thread's name and the time-out's message
     */
    public <T> CompletableFuture<T> start(String what, Duration limit, Callable<T> work) {
        CompletableFuture<T> result = new CompletableFuture<>();
        threads.startVirtual(what, () -> {
            Thread worker = Thread.currentThread();
            Timekeeper.Timer timer = time.after(limit.toMillis(), () -> {
                if (result.completeExceptionally(
                        new TimeoutException(what + " took over " + limit.toMillis() + " ms"))) {
                    worker.interrupt();
                }
            });
            try {
                result.complete(work.call());
            } catch (Throwable failure) {
                result.completeExceptionally(failure);
            } finally {
                timer.cancel();
            }
        });
        return result;
    }
}

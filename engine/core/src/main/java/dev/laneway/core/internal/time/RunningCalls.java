package dev.laneway.core.internal.time;

import dev.laneway.core.time.Timekeeper;
import java.time.Duration;
import java.util.IdentityHashMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Calls with a time limit that can all be ended together, as those into a channel are before it is stopped. */
public final class RunningCalls {
    /** How long a call has to notice that it was interrupted. */
    private static final long LAST_MOMENT_MS = 1000;

    private final Deadlines deadlines;
    private final Timekeeper time;
    private final IdentityHashMap<CompletableFuture<?>, Thread> running = new IdentityHashMap<>();
    private final CompletableFuture<@Nullable Void> allEnded = new CompletableFuture<>();
    private boolean closed;

    public RunningCalls(Deadlines deadlines, Timekeeper time) {
        this.deadlines = deadlines;
        this.time = time;
    }

    /** As {@link Deadlines#start}. The result fails with {@link Cut} if the call was refused or ended by a close. */
    public <T> CompletableFuture<T> start(String what, Duration limit, Callable<T> work) {
        CompletableFuture<T> result = new CompletableFuture<>();
        var unused = deadlines
                .start(what, limit, () -> {
                    enter(result);
                    return work.call();
                })
                .whenComplete((value, failure) -> {
                    // Also past the limit: a call that has been given up on must not hold up a close.
                    leave(result);
                    if (failure == null) {
                        result.complete(value);
                    } else {
                        result.completeExceptionally(failure);
                    }
                });
        return result;
    }

    /** Refuses new calls, lets the others go on for the grace period, and then interrupts them. */
    public void close(Duration grace) {
        synchronized (this) {
            closed = true;
            noteIfAllEnded();
        }
        awaitAllEnded(grace.toMillis());
        synchronized (this) {
            running.forEach((result, thread) -> {
                result.completeExceptionally(new Cut());
                thread.interrupt();
            });
        }
        awaitAllEnded(LAST_MOMENT_MS);
    }

    private synchronized void enter(CompletableFuture<?> result) throws Cut {
        if (closed) {
            throw new Cut();
        }
        running.put(result, Thread.currentThread());
    }

    private synchronized void leave(CompletableFuture<?> result) {
        running.remove(result);
        noteIfAllEnded();
    }

    private void noteIfAllEnded() {
        if (closed && running.isEmpty()) {
            allEnded.complete(null);
        }
    }

    private void awaitAllEnded(long limitMs) {
        if (limitMs > 0) {
            CompletableFuture<@Nullable Void> over = allEnded.copy();
            Timekeeper.Timer timer = time.after(limitMs, () -> over.complete(null));
            over.join();
            timer.cancel();
        }
    }

    /** The call says nothing about the code that it would have run. */
    public static final class Cut extends Exception {
        private static final long serialVersionUID = 1L;

        public Cut() {
            super("the channel is being stopped", null, false, false);
        }
    }
}

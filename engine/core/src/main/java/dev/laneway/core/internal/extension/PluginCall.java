package dev.laneway.core.internal.extension;

import dev.laneway.core.internal.config.Durations;
import dev.laneway.core.internal.plugin.Extension;
import dev.laneway.core.internal.plugin.Extensions.Pinned;
import dev.laneway.core.time.Threads;
import dev.laneway.core.time.Timekeeper;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;

/** One call into a plugin, on a virtual thread of its own, so that the caller can give up on it. */
final class PluginCall<R> {
    private final Timekeeper time;
    private final Threads threads;
    private final Duration limit;
    private final CompletableFuture<R> result = new CompletableFuture<>();

    // Guarded by this.
    private Timekeeper.Timer timer = Timekeeper.Timer.NONE;
    private long leftMs;
    private long runningSince;
    /** The clock runs while this is zero. */
    private int pauses = 1;

    PluginCall(Timekeeper time, Threads threads, Duration limit) {
        this.time = time;
        this.threads = threads;
        this.limit = limit;
        leftMs = limit.toMillis();
    }

    /**
     * Waits for the code, and interrupts it if the wait ends first. The pin is closed once the code has returned.
     *
     * @throws ExecutionException with whatever the code threw, errors too, or with a {@link BrokenRule} if it overran
     */
    <T> R run(Pinned<T> pinned, Extension.Call<T, R> code) throws InterruptedException, ExecutionException {
        Extension<T> extension = pinned.extension();
        resume();
        Thread worker = threads.startVirtual("plugin-" + extension.id(), () -> {
            try (Extension.Pin pin = pinned.pin()) {
                result.complete(extension.call(code));
            } catch (Throwable failure) {
                // Wrapped, so that a plugin's CancellationException does not pass for a cancellation of the result.
                result.completeExceptionally(new CompletionException(failure));
            }
        });
        try {
            return result.get();
        } catch (InterruptedException | ExecutionException givenUp) {
            if (givenUp instanceof InterruptedException || givenUp.getCause() instanceof BrokenRule) {
                worker.interrupt();
            }
            throw givenUp;
        } finally {
            pause();
        }
    }

    /** Stops the clock until the matching {@link #resume}. */
    synchronized void pause() {
        if (pauses++ == 0) {
            timer.cancel();
            leftMs -= time.now() - runningSince;
        }
    }

    synchronized void resume() {
        if (--pauses == 0) {
            runningSince = time.now();
            timer = time.after(
                    Math.max(0, leftMs),
                    () -> result.completeExceptionally(
                            new BrokenRule("it did not return within " + Durations.format(limit))));
        }
    }
}

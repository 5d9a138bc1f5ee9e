package dev.laneway.core.internal.plugin;

import dev.laneway.core.internal.config.Durations;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/**
 * Runs plugin code that the host must wait for. The thread is a platform one: code that spins, or blocks in a static
 * initializer, would take a carrier away from every virtual thread for good.
 */
final class TimedCall {
    private TimedCall() {}

    /**
     * Returns what the code returns.
     *
     * @param late receives a result that comes after the wait was given up
     * @throws ExecutionException with whatever the code threw, errors too, or with the reason for giving up
     */
    static <T> T run(String name, ClassLoader loader, Duration limit, Callable<T> code, Consumer<T> late)
            throws ExecutionException {
        CompletableFuture<T> result = new CompletableFuture<>();
        Thread thread = Thread.ofPlatform().daemon().name("plugin-" + name).unstarted(() -> {
            try {
                T value = code.call();
                if (!result.complete(value)) {
                    late.accept(value);
                }
            } catch (Throwable failure) {
                result.completeExceptionally(failure);
            }
        });
        thread.setContextClassLoader(loader);
        thread.start();
        String reason;
        try {
            return result.get(limit.toNanos(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException timedOut) {
            reason = "it did not return within " + Durations.format(limit);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            reason = "the wait for it was interrupted";
        } catch (CancellationException thrownByTheCode) {
            throw new ExecutionException(thrownByTheCode);
        }
        TimeoutException givenUp = new TimeoutException(reason);
        if (!result.completeExceptionally(givenUp) && !result.isCompletedExceptionally()) {
            return result.join();
        }
        thread.interrupt();
        throw new ExecutionException(givenUp);
    }

    /** Why a call failed, in one line. */
    static String describe(ExecutionException failure) {
        Throwable cause = Objects.requireNonNullElse(failure.getCause(), failure);
        return cause instanceof TimeoutException && cause.getMessage() != null
                ? cause.getMessage()
                : Failures.describe(cause);
    }
}

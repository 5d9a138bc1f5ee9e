package dev.laneway.cluster;

import dev.laneway.core.store.StoreException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;

/** How calls and waits fail. An exception's kind says whether the request may have been carried out. */
final class Failures {
    static final String NO_MEMBER = "This node is not part of its cluster at the moment.";

    private Failures() {}

    static StoreException notSent(String message) {
        return new StoreException(StoreException.Kind.UNAVAILABLE, message, null);
    }

    static StoreException unanswered(String message) {
        return new StoreException(StoreException.Kind.UNKNOWN, message, null);
    }

    /** For a step of a stop, which goes on whether the step succeeds or not. */
    static void waitFor(CompletableFuture<?> step, Duration limit) {
        step.handle((done, failure) -> true)
                .completeOnTimeout(false, limit.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    static Throwable causeOf(Throwable failure) {
        return failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure;
    }
}

package dev.laneway.core.internal.time;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;

/** What {@link CompletableFuture} leaves to its users. */
public final class Futures {
    private Futures() {}

    /** What a stage threw, without the wrapper in which later stages get it. */
    public static Throwable causeOf(Throwable thrown) {
        return thrown instanceof CompletionException && thrown.getCause() != null ? thrown.getCause() : thrown;
    }

    /** Completes once all have, and then fails if any has failed. */
    public static CompletableFuture<Void> allOf(Stream<? extends CompletableFuture<?>> steps) {
        return CompletableFuture.allOf(steps.toArray(CompletableFuture<?>[]::new));
    }

    /** As {@link #allOf}, with their values in their order. */
    public static <T> CompletableFuture<List<T>> valuesOf(List<CompletableFuture<T>> asked) {
        return allOf(asked.stream())
                .thenApply(done -> asked.stream().map(CompletableFuture::join).toList());
    }
}

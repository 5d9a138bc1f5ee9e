package dev.laneway.core.plugin;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * The platform threads that a stopped plugin leaves. Libraries such as Netty wind theirs down for seconds after a
 * close has returned, and load classes as they do, which fails once the class loader is closed.
 */
final class LingeringThreads {
    private static final Duration MAX_WAIT = Duration.ofSeconds(5);

    private LingeringThreads() {}

    /** Completes when no thread has the loader as its context class loader, or after a few seconds. */
    static CompletableFuture<Void> gone(ClassLoader loader) {
        return find(loader).isEmpty()
                ? CompletableFuture.completedFuture(null)
                : CompletableFuture.runAsync(() -> await(loader), Thread::startVirtualThread);
    }

    private static void await(ClassLoader loader) {
        long deadline = System.nanoTime() + MAX_WAIT.toNanos();
        // One that ends may start another, so the search is repeated.
        for (Optional<Thread> next = find(loader); next.isPresent(); next = find(loader)) {
            long left = deadline - System.nanoTime();
            if (left <= 0) {
                return;
            }
            Uninterruptibles.joinUninterruptibly(next.get(), Duration.ofNanos(left));
        }
    }

    private static Optional<Thread> find(ClassLoader loader) {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> loader.equals(thread.getContextClassLoader()))
                .findAny();
    }
}

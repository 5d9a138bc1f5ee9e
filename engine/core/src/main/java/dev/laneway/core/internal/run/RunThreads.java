package dev.laneway.core.internal.run;

import dev.laneway.core.time.Threads;
import java.util.concurrent.Semaphore;

/**
 * Gives each run a thread of its own. A virtual thread that computes keeps its carrier, and commands and replies need
 * carriers too. So runs get virtual threads, which start faster, only until they could hold half of the carriers.
 */
final class RunThreads {
    private static final int MOST_VIRTUAL = Integer.getInteger(
                    "jdk.virtualThreadScheduler.parallelism",
                    Runtime.getRuntime().availableProcessors())
            / 2;

    /** So many runs at once can only be runs that wait, and the system may refuse more threads. */
    private static final int MOST_PLATFORM = 1000;

    private final Threads threads;
    private final Semaphore virtual = new Semaphore(MOST_VIRTUAL);
    private final Semaphore platform = new Semaphore(MOST_PLATFORM);

    RunThreads(Threads threads) {
        this.threads = threads;
    }

    Thread start(String name, Runnable run) {
        if (virtual.tryAcquire()) {
            return threads.startVirtual(name, releasing(virtual, run));
        }
        return platform.tryAcquire()
                ? threads.startPlatform(name, releasing(platform, run))
                : threads.startVirtual(name, run);
    }

    private static Runnable releasing(Semaphore permits, Runnable run) {
        return () -> {
            try {
                run.run();
            } finally {
                permits.release();
            }
        };
    }
}

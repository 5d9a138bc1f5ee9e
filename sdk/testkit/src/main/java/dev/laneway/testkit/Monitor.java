package dev.laneway.testkit;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Guards the state of a fake and wakes whoever waits for it to change. It pins no virtual thread. */
final class Monitor {
    /** Only a failing test waits this long, so it can allow for a loaded machine. */
    static final Duration PATIENCE = Duration.ofSeconds(30);

    /** For a wait that only the test or an interrupt ends. */
    static final Duration FOREVER = ChronoUnit.FOREVER.getDuration();

    private final ReentrantLock lock = new ReentrantLock();
    private final Condition changed = lock.newCondition();

    <T> T read(Supplier<T> query) {
        lock.lock();
        try {
            return query.get();
        } finally {
            lock.unlock();
        }
    }

    void change(Runnable change) {
        lock.lock();
        try {
            change.run();
            changed.signalAll();
        } finally {
            lock.unlock();
        }
    }

    <T> T changeAndGet(Supplier<T> change) {
        return read(() -> {
            changed.signalAll();
            return change.get();
        });
    }

    /** Whether the condition came to hold within the limit. */
    boolean await(BooleanSupplier condition, Duration limit) throws InterruptedException {
        lock.lockInterruptibly();
        try {
            long nanos = TimeUnit.NANOSECONDS.convert(limit);
            while (!condition.getAsBoolean()) {
                if (nanos <= 0) {
                    return false;
                }
                nanos = changed.awaitNanos(nanos);
            }
            return true;
        } finally {
            lock.unlock();
        }
    }

    /** A call that blocks in the engine can be interrupted, so its fake must be too. */
    static void checkInterrupt() throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
    }
}

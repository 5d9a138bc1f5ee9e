package dev.laneway.core.time;

import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Real time and real threads. */
public final class SystemTime implements Timekeeper, Threads, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SystemTime.class);

    private final long origin = System.nanoTime();
    private final ScheduledThreadPoolExecutor timers = new ScheduledThreadPoolExecutor(
            1, Thread.ofPlatform().daemon().name("laneway-timer").factory(), new ThreadPoolExecutor.DiscardPolicy());

    public SystemTime() {
        timers.setRemoveOnCancelPolicy(true);
    }

    @Override
    public long now() {
        return (System.nanoTime() - origin) / 1_000_000;
    }

    @Override
    public long wallClock() {
        return System.currentTimeMillis();
    }

    @Override
    public Timer after(long delayMs, Runnable action) {
        Future<?> pending = timers.schedule(() -> fire(action), delayMs, TimeUnit.MILLISECONDS);
        return () -> pending.cancel(false);
    }

    private static void fire(Runnable action) {
        try {
            action.run();
        } catch (RuntimeException e) {
            LOG.error("A timer failed", e);
        }
    }

    @Override
    public Thread startVirtual(String name, Runnable work) {
        return Thread.ofVirtual().name(name).start(work);
    }

    @Override
    public Thread startPlatform(String name, Runnable work) {
        return Thread.ofPlatform().daemon().name(name).start(work);
    }

    @Override
    public void close() {
        timers.shutdownNow();
    }
}

package dev.laneway.gateway.protocol;

import io.micrometer.core.instrument.Timer;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/** Real time. */
final class SystemClock implements Clock, AutoCloseable {
    private final ScheduledThreadPoolExecutor timers = new ScheduledThreadPoolExecutor(
            1, Thread.ofPlatform().daemon().name("laneway-clients").factory(), new ThreadPoolExecutor.DiscardPolicy());

    SystemClock() {
        timers.setRemoveOnCancelPolicy(true);
    }

    @Override
    public long now() {
        return System.nanoTime() / 1_000_000;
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
            LoggerFactory.getLogger(SystemClock.class).error("A timer failed", e);
        }
    }

    @Override
    public void close() {
        timers.shutdownNow();
    }
}

package dev.laneway.core.lincheck;

import dev.laneway.core.time.Timekeeper;
import java.util.concurrent.atomic.AtomicInteger;

/** A clock whose timers never fire. Lincheck walks every object that a test holds, and cannot read those of virtual time. */
public final class StoppedClock implements Timekeeper {
    private final AtomicInteger timers = new AtomicInteger();

    /** How many timers are set and not cancelled. */
    public int timers() {
        return timers.get();
    }

    @Override
    public long now() {
        return 0;
    }

    @Override
    public long wallClock() {
        return 0;
    }

    @Override
    public Timer after(long delayMs, Runnable action) {
        AtomicInteger own = new AtomicInteger(1);
        timers.incrementAndGet();
        return () -> timers.addAndGet(-own.getAndSet(0));
    }
}

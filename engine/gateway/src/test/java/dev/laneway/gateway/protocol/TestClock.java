package dev.laneway.gateway.protocol;

import dev.laneway.core.time.VirtualTime;
import io.micrometer.core.instrument.Timer;

/** The engine's virtual time, for the protocol. */
record TestClock(VirtualTime time) implements Clock {
    @Override
    public long now() {
        return time.now();
    }

    @Override
    public long wallClock() {
        return time.wallClock();
    }

    @Override
    public Timer after(long delayMs, Runnable action) {
        return time.after(delayMs, action)::cancel;
    }
}

package dev.laneway.gateway.protocol;

import dev.laneway.core.time.Timekeeper;
import org.jspecify.annotations.Nullable;

/** Runs an action at once if it has rested, and otherwise once when it has, however often it was asked meanwhile. */
final class Throttle {
    private final Timekeeper time;
    private final Object lock;
    private final long restMs;
    private final Runnable action;
    private long restedAt = Long.MIN_VALUE;
    private Timekeeper.@Nullable Timer due;

    /** @param lock held by whoever calls this throttle, and taken for the action when a timer runs it */
    Throttle(Timekeeper time, Object lock, long restMs, Runnable action) {
        this.time = time;
        this.lock = lock;
        this.restMs = restMs;
        this.action = action;
    }

    void request() {
        if (due != null) {
            return;
        }
        long now = time.now();
        if (now >= restedAt) {
            run();
        } else {
            due = time.after(restedAt - now, this::runIfDue);
        }
    }

    private void runIfDue() {
        synchronized (lock) {
            if (due != null) {
                due = null;
                run();
            }
        }
    }

    private void run() {
        restedAt = time.now() + restMs;
        action.run();
    }
}

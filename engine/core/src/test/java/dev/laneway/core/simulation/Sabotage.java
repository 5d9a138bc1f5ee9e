package dev.laneway.core.simulation;

import dev.laneway.core.session.Sessions;
import dev.laneway.core.time.Threads;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.core.time.VirtualTime;
import java.util.concurrent.atomic.AtomicBoolean;

/** A clock that can lose a session's timer, and threads of which a run's can die without a word. */
final class Sabotage implements Timekeeper, Threads {
    final AtomicBoolean loseNextTimer = new AtomicBoolean();
    final AtomicBoolean killNextRun = new AtomicBoolean();

    private final VirtualTime time;

    Sabotage(VirtualTime time) {
        this.time = time;
    }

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
        boolean lost = action.getClass().getNestHost() == Sessions.class && loseNextTimer.getAndSet(false);
        return lost ? Timer.NONE : time.after(delayMs, action);
    }

    @Override
    public Thread startVirtual(String name, Runnable work) {
        boolean dies = name.startsWith("Run ") && killNextRun.getAndSet(false);
        return time.startVirtual(name, dies ? () -> {} : work);
    }

    @Override
    public Thread startPlatform(String name, Runnable work) {
        return startVirtual(name, work);
    }
}

package dev.laneway.core.simulation;

import static java.util.Objects.requireNonNull;

import dev.laneway.core.internal.commit.Transaction;
import dev.laneway.core.internal.session.Sessions;
import dev.laneway.core.scenario.FaultyStore;
import dev.laneway.core.time.Threads;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.core.time.VirtualTime;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/** A clock that can lose a session's timer or make a job throw, and threads of which a run's can die without a word. */
final class Sabotage implements Timekeeper, Threads {
    private static final Set<String> NO_JOBS = Set.of(Transaction.class.getName(), CompletableFuture.class.getName());
    private static final Class<?> SESSION_TIMERS = requireNonNull(
            Class.forName(Sessions.class.getModule(), Sessions.class.getPackageName() + ".SessionTimers"));

    final AtomicBoolean loseNextTimer = new AtomicBoolean();
    final AtomicBoolean killNextRun = new AtomicBoolean();

    /** If positive, the jobs of the shards may read the wall clock this often, and the last of those reads throws. */
    final AtomicInteger readsUntilThrow = new AtomicInteger();

    final AtomicInteger thrown = new AtomicInteger();

    private final VirtualTime time;

    Sabotage(VirtualTime time) {
        this.time = time;
    }

    void disarm() {
        loseNextTimer.set(false);
        killNextRun.set(false);
        readsUntilThrow.set(0);
    }

    @Override
    public long now() {
        return time.now();
    }

    @Override
    public long wallClock() {
        if (readsUntilThrow.get() > 0 && isInAJob() && readsUntilThrow.decrementAndGet() == 0) {
            thrown.incrementAndGet();
            throw new IllegalStateException(FaultyStore.PLANTED);
        }
        return time.wallClock();
    }

    @Override
    public Timer after(long delayMs, Runnable action) {
        boolean lost = action.getClass().getNestHost() == SESSION_TIMERS && loseNextTimer.getAndSet(false);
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

    /** The effects of a commit and the callbacks of a refusal run on the same thread, and are not jobs. */
    private static boolean isInAJob() {
        return Thread.currentThread().getName().startsWith("laneway-shard")
                && StackWalker.getInstance()
                        .walk(frames -> frames.noneMatch(frame -> NO_JOBS.contains(frame.getClassName())));
    }
}

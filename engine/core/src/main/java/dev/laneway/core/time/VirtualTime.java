package dev.laneway.core.time;

import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Time that moves only when a test says so. Threads are real, and {@link #settle} waits until each has ended or is
 * blocked, so that a test can tell "has not happened yet" from "will not happen".
 */
public final class VirtualTime implements Timekeeper, Threads {
    private static final Duration SETTLE_LIMIT = Duration.ofSeconds(60);

    /** One thread can wake another between two looks, so a single calm pass proves nothing. */
    private static final int CALM_PASSES = 4;

    private final TreeSet<Pending> timers =
            new TreeSet<>(Comparator.comparingLong(Pending::dueAt).thenComparingLong(Pending::order));
    private final Set<Thread> threads = ConcurrentHashMap.newKeySet();
    private final AtomicLong stirrings = new AtomicLong();
    private final AtomicLong wallOffset;
    private volatile long now;

    public VirtualTime() {
        this(Instant.parse("2030-01-01T00:00:00Z"));
    }

    public VirtualTime(Instant start) {
        wallOffset = new AtomicLong(start.toEpochMilli());
    }

    /** Moves both clocks forward. Each timer fires at its own time, and what it sets off settles before the next. */
    public void advance(Duration duration) {
        long end = now + duration.toMillis();
        settle();
        for (Pending due = takeDue(end); due != null; due = takeDue(end)) {
            now = Math.max(now, due.dueAt());
            due.action().run();
            settle();
        }
        now = end;
    }

    /** Moves both clocks at a stroke, as a long pause of the JVM does: overdue timers then fire late. */
    public void pause(Duration duration) {
        settle();
        long end = now + duration.toMillis();
        now = end;
        advance(Duration.ZERO);
    }

    /** Moves the wall clock alone, in either direction. */
    public void jumpWallClock(Duration duration) {
        wallOffset.addAndGet(duration.toMillis());
    }

    /** Waits until no thread started here has anything left to do. */
    public void settle() {
        long giveUpAt = System.nanoTime() + SETTLE_LIMIT.toNanos();
        int calm = 0;
        while (calm < CALM_PASSES) {
            long before = stirrings.get();
            Optional<Thread> busy = threads.stream().filter(VirtualTime::isBusy).findAny();
            calm = busy.isEmpty() && stirrings.get() == before ? calm + 1 : 0;
            if (busy.isPresent()) {
                if (System.nanoTime() > giveUpAt) {
                    throw new IllegalStateException(busy.get() + " is still busy after " + SETTLE_LIMIT);
                }
                LockSupport.parkNanos(50_000);
            }
        }
    }

    private static boolean isBusy(Thread thread) {
        return switch (thread.getState()) {
            case NEW, RUNNABLE, BLOCKED -> true;
            case WAITING -> waitsToPrint(thread) || thread.getState() != Thread.State.WAITING;
            case TIMED_WAITING, TERMINATED -> false;
        };
    }

    /**
     * Logback, and up to JDK 23 every stream, takes a lock that parks where a monitor would block. Its holder may be a
     * thread that was not started here, such as the one with which Surefire flushes the output.
     */
    private static boolean waitsToPrint(Thread thread) {
        Object blocker = LockSupport.getBlocker(thread);
        return blocker != null
                && blocker.getClass().getNestHost() == ReentrantLock.class
                && Arrays.stream(thread.getStackTrace())
                        .map(StackTraceElement::getClassName)
                        .anyMatch(name -> name.startsWith("java.io.") || name.startsWith("ch.qos.logback."));
    }

    private synchronized @Nullable Pending takeDue(long end) {
        return !timers.isEmpty() && timers.first().dueAt() <= end ? timers.pollFirst() : null;
    }

    @Override
    public long now() {
        stirrings.incrementAndGet();
        return now;
    }

    @Override
    public long wallClock() {
        return now() + wallOffset.get();
    }

    @Override
    public synchronized Timer after(long delayMs, Runnable action) {
        Pending pending = new Pending(now + delayMs, stirrings.incrementAndGet(), action);
        timers.add(pending);
        return () -> cancel(pending);
    }

    private synchronized void cancel(Pending pending) {
        timers.remove(pending);
    }

    @Override
    public Thread startVirtual(String name, Runnable work) {
        Thread thread = Thread.ofVirtual().name(name).unstarted(() -> {
            try {
                work.run();
            } finally {
                stirrings.incrementAndGet();
                threads.remove(Thread.currentThread());
            }
        });
        threads.add(thread);
        stirrings.incrementAndGet();
        thread.start();
        return thread;
    }

    /** Virtual too: a woken platform thread reads as waiting until it is scheduled, which would fool {@link #settle}. */
    @Override
    public Thread startPlatform(String name, Runnable work) {
        return startVirtual(name, work);
    }

    private record Pending(long dueAt, long order, Runnable action) {}
}

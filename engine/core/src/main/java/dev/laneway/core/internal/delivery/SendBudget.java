package dev.laneway.core.internal.delivery;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Bounds the sends that one channel has under way, by their text and their count. Without it, a channel that comes back
 * would have every waiting reply read into memory at once. Guarded by the lock of {@link RouteSenders}.
 */
final class SendBudget {
    private static final int CHARACTERS = 8 << 20;
    private static final int SENDS = 512;

    private final Deque<Waiter> waiting = new ArrayDeque<>();
    private int used;

    /** Starts at once if there is room, which the answer tells, and otherwise in turn. */
    boolean acquire(int length, boolean urgent, Runnable start) {
        Waiter waiter = new Waiter(cost(length), start);
        if ((urgent || waiting.isEmpty()) && tryStart(waiter)) {
            return true;
        }
        if (urgent) {
            waiting.addFirst(waiter);
        } else {
            waiting.addLast(waiter);
        }
        return false;
    }

    void release(int length) {
        used -= cost(length);
        while (!waiting.isEmpty() && tryStart(waiting.getFirst())) {
            waiting.removeFirst();
        }
    }

    private boolean tryStart(Waiter waiter) {
        if (used + waiter.cost() > CHARACTERS) {
            return false;
        }
        used += waiter.cost();
        waiter.start().run();
        return true;
    }

    /** At most half of the budget, so that one long reply cannot hold up the other routes. */
    private static int cost(int length) {
        return Math.clamp(length, CHARACTERS / SENDS, CHARACTERS / 2);
    }

    private record Waiter(int cost, Runnable start) {}
}

package dev.laneway.core.internal.inbox;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;

/** A limit on how many do something at once. Unlike with a semaphore, those who wait can do other work meanwhile. */
final class Slots {
    private final Queue<CompletableFuture<Boolean>> waiting = new ArrayDeque<>();
    private int free;

    Slots(int count) {
        free = count;
    }

    /** Completes once the caller has a slot, in the order of the calls. */
    synchronized CompletableFuture<Boolean> take() {
        CompletableFuture<Boolean> granted = new CompletableFuture<>();
        if (free > 0) {
            free--;
            granted.complete(true);
        } else {
            waiting.add(granted);
        }
        return granted;
    }

    /** Gives a slot back, or stops waiting for one. */
    synchronized void release(CompletableFuture<Boolean> taken) {
        if (taken.cancel(false)) {
            return;
        }
        for (var next = waiting.poll(); next != null; next = waiting.poll()) {
            if (next.complete(true)) {
                return;
            }
        }
        free++;
    }
}

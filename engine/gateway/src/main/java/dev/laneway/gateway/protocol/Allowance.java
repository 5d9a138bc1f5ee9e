package dev.laneway.gateway.protocol;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Something scarce that all clients share. Each has only one of its requests in the line for it, so they take turns,
 * however many connections one of them opens.
 */
final class Allowance {
    private final Semaphore free;
    private final Map<Identity, Lock> nextOfClient = new ConcurrentHashMap<>();

    Allowance(int size) {
        free = new Semaphore(size, true);
    }

    /** Waits for the amount. The result gives it back. */
    Runnable take(Identity client, int amount) {
        Lock next = nextOfClient.computeIfAbsent(client, first -> new ReentrantLock(true));
        next.lock();
        try {
            free.acquireUninterruptibly(amount);
        } finally {
            next.unlock();
        }
        return () -> free.release(amount);
    }
}

package dev.laneway.core.lincheck;

import dev.laneway.core.time.Threads;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Starts no thread, so that Lincheck schedules all there are. One of Lincheck's does the work, once it holds no lock. */
public final class BorrowedThreads implements Threads {
    private final Queue<Runnable> started = new ConcurrentLinkedQueue<>();

    /** Does the work of the threads that have been started, on the calling one. */
    public void work() {
        for (Runnable next = started.poll(); next != null; next = started.poll()) {
            next.run();
        }
    }

    @Override
    public Thread startVirtual(String name, Runnable work) {
        started.add(work);
        return Thread.currentThread();
    }

    @Override
    public Thread startPlatform(String name, Runnable work) {
        return startVirtual(name, work);
    }
}

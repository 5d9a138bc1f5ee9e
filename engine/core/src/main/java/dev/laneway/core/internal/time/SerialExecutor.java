package dev.laneway.core.internal.time;

import dev.laneway.core.time.Threads;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs tasks one at a time, in order, on a virtual thread that exists only while there are any. */
public final class SerialExecutor implements Executor {
    private static final Logger LOG = LoggerFactory.getLogger(SerialExecutor.class);

    private final Threads threads;
    private final String name;
    private final Queue<Runnable> tasks = new ArrayDeque<>();
    private boolean draining;

    public SerialExecutor(Threads threads, String name) {
        this.threads = threads;
        this.name = name;
    }

    @Override
    public void execute(Runnable task) {
        synchronized (this) {
            tasks.add(task);
            if (draining) {
                return;
            }
            draining = true;
        }
        threads.startVirtual(name, this::drain);
    }

    public synchronized int backlog() {
        return tasks.size();
    }

    /** Completes once the tasks queued so far have run. */
    public CompletableFuture<Void> drained() {
        return CompletableFuture.runAsync(() -> {}, this);
    }

    private void drain() {
        for (Runnable task = next(); task != null; task = next()) {
            try {
                task.run();
            } catch (RuntimeException | Error e) {
                LOG.error("{} failed", name, e);
            }
        }
    }

    private synchronized @Nullable Runnable next() {
        draining = !tasks.isEmpty();
        return tasks.poll();
    }
}

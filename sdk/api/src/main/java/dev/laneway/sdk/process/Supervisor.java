package dev.laneway.sdk.process;

import dev.laneway.sdk.channel.Backoff;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps one child ready, with a connection to it. The child starts on first use. Once it has died or been
 * {@linkplain ChildProcess#end() ended}, the next use starts a fresh one, after the old tree is gone and a back-off has
 * passed. The back-off doubles from 250 ms to 30 s, and starts over when a child has lived for a minute. Any thread may
 * call these methods.
 *
 * @param <C> the client of the child's protocol; it can free what it holds in {@link ChildProcess#onExit()}
 */
public final class Supervisor<C> implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(Supervisor.class);
    private static final Backoff BACKOFF = new Backoff(Duration.ofMillis(250), Duration.ofSeconds(30));
    private static final Duration HEALTHY_LIFE = Duration.ofMinutes(1);

    private final String name;
    private final Launcher launcher;
    private final Connector<C> connector;
    private @Nullable Life current;
    private volatile boolean closed;

    // Only the lives use these, each after the one before it is gone.
    private int failures;
    private long earliestStart = System.nanoTime();

    /**
     * Starts nothing yet.
     *
     * @param name names the child in messages and in the log
     * @param launcher often just {@code command::start}
     */
    public Supervisor(String name, Launcher launcher, Connector<C> connector) {
        this.name = name;
        this.launcher = launcher;
        this.connector = connector;
    }

    /**
     * The connection to the live child. Blocks for the back-off and the start, if there is none. Callers that wait
     * together share one attempt, and interrupting one of them does not disturb it.
     *
     * @throws IOException if that attempt failed, with the launcher's or the connector's message
     */
    public C connection() throws IOException, InterruptedException {
        try {
            return usableLife().connection.get();
        } catch (ExecutionException e) {
            Throwable cause = e.getCause();
            throw new IOException(cause instanceof IOException ? cause.getMessage() : name + " did not start", cause);
        }
    }

    /** Ends the child and waits until its tree is gone. No other is started afterwards. */
    @Override
    public void close() {
        Life last;
        synchronized (this) {
            closed = true;
            last = current;
        }
        if (last != null) {
            last.stop();
        }
    }

    /** The failures in a row, once a child has ended after this life. */
    static int countFailure(int failures, Duration life) {
        return life.compareTo(HEALTHY_LIFE) >= 0 ? 1 : failures + 1;
    }

    private synchronized Life usableLife() throws IOException {
        requireOpen();
        if (current == null || current.isOver()) {
            current = new Life(current);
            current.thread.start();
        }
        return current;
    }

    private void requireOpen() throws IOException {
        if (closed) {
            throw new IOException(name + " is shutting down");
        }
    }

    /** Starts the child, on a virtual thread. */
    @FunctionalInterface
    public interface Launcher {
        ChildProcess launch() throws IOException;
    }

    /** Shakes hands with a fresh child, on a virtual thread, within a time limit. If it throws, the child is ended. */
    @FunctionalInterface
    public interface Connector<C> {
        C connect(ChildProcess child) throws IOException, InterruptedException;
    }

    /** One child, from the back-off before its start until its tree is gone. */
    private final class Life {
        private final CompletableFuture<C> connection = new CompletableFuture<>();
        private final CompletableFuture<Boolean> gone = new CompletableFuture<>();
        private final Thread thread;
        private volatile @Nullable ChildProcess child;

        Life(@Nullable Life previous) {
            CompletableFuture<Boolean> previousGone =
                    previous == null ? CompletableFuture.completedFuture(true) : previous.gone;
            thread = Thread.ofVirtual().name("supervise-" + name).unstarted(() -> {
                previousGone.join();
                live();
            });
        }

        boolean isOver() {
            ChildProcess started = child;
            return connection.isCompletedExceptionally()
                    || (connection.isDone() && started != null && !started.isAlive());
        }

        void stop() {
            ChildProcess started = child;
            if (started != null) {
                started.end();
            }
            thread.interrupt();
            gone.join();
        }

        private void live() {
            long startedAt = System.nanoTime();
            try {
                Thread.sleep(Duration.ofNanos(earliestStart - startedAt));
                requireOpen();
                startedAt = System.nanoTime();
                serve(launcher.launch());
            } catch (IOException | InterruptedException | RuntimeException | LinkageError e) {
                connection.completeExceptionally(e);
                if (!closed) {
                    log.warn("{} did not start: {}", name, e instanceof IOException ? e.getMessage() : e.toString());
                }
            } finally {
                long endedAt = System.nanoTime();
                failures = countFailure(failures, Duration.ofNanos(endedAt - startedAt));
                earliestStart = endedAt + BACKOFF.delayAfter(failures).toNanos();
                gone.complete(true);
            }
        }

        private void serve(ChildProcess started) throws IOException, InterruptedException {
            child = started;
            try (started) {
                requireOpen();
                connection.complete(connector.connect(started));
                started.onExit().join();
            } finally {
                if (!closed) {
                    log.warn(
                            "{} ended with status {}. {}",
                            name,
                            started.onExit().join(),
                            started.errorTail());
                }
            }
        }
    }
}

package dev.laneway.sdk.process;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ForkJoinWorkerThread;

/**
 * What the children of one extension may see and change. The engine makes one for each extension but a channel, and
 * calls the extension inside it, so a {@link ChildCommand} is confined without being asked to. A plugin needs at most
 * {@link #current()}, {@link #hides} and {@link #confines}.
 *
 * <p>A thread inherits the sandbox of the thread that makes it. One that has none, such as a thread of the common pool,
 * gets the engine's strictest, in which even the plugin's own directory is hidden.
 */
public abstract class Sandbox {
    /** Confines nothing. Channels have it, and so does code that runs with no engine open. */
    public static final Sandbox NONE = new Sandbox() {
        @Override
        public boolean hides(Path path) {
            return false;
        }

        @Override
        protected void confine(ProcessBuilder child, List<Path> readable, List<Path> writable) {}
    };

    private static final ThreadLocal<Optional<Sandbox>> ENTERED = new InheritableThreadLocal<>() {
        @Override
        protected Optional<Sandbox> initialValue() {
            return Optional.empty();
        }
    };
    private static final Deque<Sandbox> FALLBACKS = new ConcurrentLinkedDeque<>();

    /** For the engine. */
    protected Sandbox() {}

    /** The sandbox of the extension for which this thread works. */
    public static Sandbox current() {
        return entered().orElseGet(() -> Objects.requireNonNullElse(FALLBACKS.peekLast(), NONE));
    }

    /**
     * Whether an agent must not read this path. That holds also where its children cannot be confined. No link in the
     * path is followed, so give a real one.
     */
    public abstract boolean hides(Path path);

    /** Whether children really cannot see what it {@linkplain #hides hides}. */
    public boolean confines() {
        return false;
    }

    /** For the engine: runs an extension's code on this thread, inside this sandbox. */
    public final <T> T call(Callable<T> code) throws Exception {
        Optional<Sandbox> before = ENTERED.get();
        ENTERED.set(Optional.of(this));
        try {
            return code.call();
        } finally {
            ENTERED.set(before);
        }
    }

    /** For the engine: makes this the sandbox of the threads that have none, until the result is run. */
    public final Runnable serveAsFallback() {
        FALLBACKS.add(this);
        return () -> FALLBACKS.remove(this);
    }

    /**
     * Changes the command, directory and environment of a child that is about to start.
     *
     * @throws IOException if it must not start, with a message for the operator
     */
    protected abstract void confine(ProcessBuilder child, List<Path> readable, List<Path> writable) throws IOException;

    /** A pool's thread works for everybody, whoever happened to make it. */
    static Optional<Sandbox> entered() {
        return Thread.currentThread() instanceof ForkJoinWorkerThread ? Optional.empty() : ENTERED.get();
    }
}

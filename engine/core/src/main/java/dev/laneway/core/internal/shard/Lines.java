package dev.laneway.core.internal.shard;

import dev.laneway.core.admission.Admitted;
import dev.laneway.core.admission.Submission;
import dev.laneway.core.internal.command.Command;
import dev.laneway.core.time.Threads;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Submissions that wait for plugin code. Those with one key go one at a time, on a thread that exists only while there are any. */
final class Lines {
    private final Threads threads;
    private final Consumer<Place> work;
    private final Map<String, Deque<Place>> lines = new HashMap<>();
    private final Map<String, Thread> workers = new HashMap<>();

    /** The work must not throw, and must complete the answer of its place. */
    Lines(Threads threads, Consumer<Place> work) {
        this.threads = threads;
        this.work = work;
    }

    synchronized void add(String key, Place place) {
        Deque<Place> line = lines.computeIfAbsent(key, any -> new ArrayDeque<>());
        line.add(place);
        if (line.size() == 1) {
            workers.put(key, threads.startVirtual("Admitting", () -> {
                for (Place next = place; next != null; next = advance(key, line)) {
                    work.accept(next);
                }
            }));
        }
    }

    synchronized void interrupt() {
        workers.values().forEach(Thread::interrupt);
    }

    /** Those with this key, from the one that is being worked on. */
    synchronized List<Place> places(String key) {
        Deque<Place> line = lines.get(key);
        return line == null ? List.of() : List.copyOf(line);
    }

    private synchronized @Nullable Place advance(String key, Deque<Place> line) {
        line.remove();
        if (line.isEmpty()) {
            lines.remove(key);
            workers.remove(key);
        }
        return line.peek();
    }

    /** One submission in a line. */
    static final class Place {
        final Submission submission;
        final Command command;
        final CompletableFuture<Admitted> answer = new CompletableFuture<>();
        private boolean isStopped;
        private boolean hasLeft;

        Place(Submission submission, Command command) {
            this.submission = submission;
            this.command = command;
        }

        /** The result completes once it can no longer reach its shard unless as stopped. */
        synchronized CompletableFuture<?> stop() {
            isStopped = true;
            return hasLeft ? answer : AdmissionSteps.NOTHING;
        }

        synchronized boolean isStopped() {
            return isStopped;
        }

        /**
         * Takes a step that does not block, unless a stop came first. So a {@code /stop} either finds the message here, or
         * reaches the shard behind it.
         */
        synchronized <T> Optional<T> unlessStopped(Supplier<T> step) {
            hasLeft = !isStopped;
            return isStopped ? Optional.empty() : Optional.of(step.get());
        }
    }
}

package dev.laneway.testkit;

import static dev.laneway.testkit.Contract.require;

import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;

/** A call of a filter, a tool or a command that is under way, on a thread that a suite can interrupt. */
final class BlockingCall implements AutoCloseable {
    /** How soon is soon, after an interrupt. */
    private static final Duration GRACE = Duration.ofSeconds(10);

    private static final int PEOPLE = 20;

    private final Contract suite;
    private final Thread thread;

    private BlockingCall(Contract suite, Callable<?> call) {
        this.suite = suite;
        thread = Thread.startVirtualThread(new FutureTask<>(call));
    }

    /** Requires that the call ends if it is interrupted before it begins, and the endless one while it waits. */
    static void requireInterruptible(Contract suite, Callable<?> usual, Optional<Callable<?>> endless)
            throws Exception {
        try (BlockingCall early = new BlockingCall(suite, () -> {
            Thread.currentThread().interrupt();
            return endless.orElse(usual).call();
        })) {
            early.requireEnd("a call that was interrupted before it began");
        }
        if (endless.isPresent()) {
            try (BlockingCall waiting = beginEndless(suite, endless.get())) {
                waiting.thread.interrupt();
                waiting.requireEnd("an interrupted call");
            }
        }
    }

    /** Makes the call for many people at once, while the endless one waits. Gives the results by each person's id. */
    static <T> Map<String, T> forManyPeople(Contract suite, Optional<Callable<?>> endless, CallFor<T> call)
            throws Exception {
        try (BlockingCall waiting = endless.isPresent() ? beginEndless(suite, endless.get()) : null) {
            CyclicBarrier together = new CyclicBarrier(PEOPLE);
            Map<String, Future<T>> calls = new HashMap<>();
            for (String id : Stream.generate(Contract::uniqueWord).limit(PEOPLE).toList()) {
                calls.put(id, Contract.begin(id, () -> {
                    together.await();
                    return call.on(id);
                }));
            }
            Map<String, T> results = new HashMap<>();
            for (Map.Entry<String, Future<T>> begun : calls.entrySet()) {
                String what = waiting == null ? "one of many calls" : "a call next to one that waits";
                results.put(begun.getKey(), Contract.result(what, suite.patience(), begun.getValue()));
            }
            return results;
        }
    }

    @Override
    public void close() {
        thread.interrupt();
    }

    private static BlockingCall beginEndless(Contract suite, Callable<?> endless) throws Exception {
        BlockingCall call = new BlockingCall(suite, endless);
        Contract.becomes(suite.patience(), () -> call.thread.getState() != Thread.State.RUNNABLE);
        require(!call.thread.join(suite.quietPeriod()), "the endless call ended by itself");
        return call;
    }

    private void requireEnd(String what) throws InterruptedException {
        Duration grace = Collections.min(List.of(GRACE, suite.patience()));
        require(thread.join(grace), what + " still ran after " + grace.toMillis() + " ms");
    }

    @FunctionalInterface
    interface CallFor<T> {
        T on(String personId) throws Exception;
    }
}

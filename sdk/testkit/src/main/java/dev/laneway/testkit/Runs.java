package dev.laneway.testkit;

import static dev.laneway.testkit.Contract.require;

import dev.laneway.sdk.question.Decision;
import dev.laneway.sdk.question.Question;
import dev.laneway.sdk.runtime.AgentRuntime;
import dev.laneway.sdk.runtime.ForgettingRuntime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** The runs of one contract test on one runtime. Closing it aborts those that are left, and closes the runtime. */
final class Runs implements AutoCloseable {
    /** A runtime need not show that it is busy, so after this long it is taken to be. */
    private static final Duration SILENT_START = Duration.ofSeconds(2);

    private final AgentRuntime runtime;
    private final Optional<String> endlessPrompt;
    private final Duration patience;
    private final List<FakeTurn> started = new ArrayList<>();

    Runs(AgentRuntime runtime, Optional<String> endlessPrompt, Duration patience) {
        this.runtime = runtime;
        this.endlessPrompt = endlessPrompt;
        this.patience = patience;
    }

    FakeTurn start(FakeTurn turn) {
        started.add(turn);
        return turn.start(runtime);
    }

    FakeTurn answer(FakeTurn turn) throws Exception {
        require(start(turn).await(FakeTurn::hasEnded, patience), "the run did not end: " + turn);
        turn.awaitAnswer();
        return turn;
    }

    void putOff(FakeTurn turn) throws Exception {
        require(start(turn).await(FakeTurn::hasEnded, patience), "the run did not end: " + turn);
        turn.awaitNotNow();
        require(turn.sent().isEmpty(), "a run that was put off sent " + turn.sent());
    }

    /** Starts a run that goes on until it is aborted, and returns once it is under way. */
    FakeTurn startBusy() throws InterruptedException {
        if (endlessPrompt.isPresent()) {
            FakeTurn turn = start(FakeTurn.of(endlessPrompt.get()));
            turn.await(Runs::showsLife, SILENT_START);
            require(!turn.hasEnded(), "the run of endlessPrompt() ended by itself");
            return turn;
        }
        CountDownLatch reading = new CountDownLatch(1);
        CountDownLatch aborted = new CountDownLatch(1);
        FakeTurn turn = FakeTurn.builder(Contract.uniqueWord())
                .beforeReading(() -> {
                    reading.countDown();
                    awaitKeepingInterrupt(aborted);
                })
                .build();
        turn.onAbort(aborted::countDown);
        start(turn);
        require(reading.await(Monitor.PATIENCE.toSeconds(), TimeUnit.SECONDS), "the run never read its messages");
        return turn;
    }

    /** Starts a run, and returns once it waits for an answer. */
    FakeTurn startAsking(FakeTurn turn) throws InterruptedException {
        start(turn).await(any -> turn.hasEnded() || turn.openQuestion().isPresent(), patience);
        require(turn.openQuestion().isPresent(), "the run asked nothing: " + turn);
        return turn;
    }

    /** Decides each question of a started run, until the run has ended. */
    void decideAll(FakeTurn turn, Function<Question, Decision> person) throws Exception {
        Contract.run("the run", patience, () -> {
            while (!turn.hasEnded()) {
                turn.await(any -> turn.hasEnded() || turn.openQuestion().isPresent(), Monitor.FOREVER);
                turn.openQuestion().map(person).ifPresent(turn::decide);
            }
        });
    }

    ForgettingRuntime.Leftovers forget(FakeConversation conversation) throws Exception {
        require(runtime instanceof ForgettingRuntime, "the runtime does not implement ForgettingRuntime");
        ForgettingRuntime.Leftovers left = Contract.call(
                "forget",
                patience,
                () -> ((ForgettingRuntime) runtime).forget(conversation.id(), conversation.values()));
        require(left != null, "forget returned null");
        return left;
    }

    void abort(FakeTurn turn) throws InterruptedException {
        turn.abort();
        requireEndWithinGrace(turn, "an aborted run");
    }

    void requireEndWithinGrace(FakeTurn turn, String what) throws InterruptedException {
        Duration grace = Collections.min(List.of(AgentRuntime.ABORT_GRACE, patience));
        require(turn.await(FakeTurn::hasEnded, grace), what + " still ran after " + grace.toMillis() + " ms");
    }

    @Override
    public void close() throws Exception {
        started.forEach(FakeTurn::abort);
        for (FakeTurn turn : started) {
            turn.await(FakeTurn::hasEnded, Collections.min(List.of(AgentRuntime.ABORT_GRACE, patience)));
        }
        Contract.end("close()", runtime);
    }

    private static boolean showsLife(FakeTurn turn) {
        return turn.hasEnded()
                || !turn.activities().isEmpty()
                || !turn.statuses().isEmpty()
                || !turn.draft().isEmpty();
    }

    private static void awaitKeepingInterrupt(CountDownLatch latch) {
        try {
            latch.await();
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
        }
    }
}

package dev.laneway.gateway.web;

import static org.awaitility.Awaitility.await;

import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.question.Question;
import dev.laneway.sdk.runtime.NotNowException;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.SteerableRuntime;
import dev.laneway.sdk.runtime.SteeringBatch;
import dev.laneway.sdk.runtime.SteeringInbox;
import dev.laneway.sdk.runtime.Turn;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;

/** An agent whose runs do nothing until the test tells them to. */
final class PuppetAgent implements SteerableRuntime {
    private final List<Run> runs = new CopyOnWriteArrayList<>();

    @Override
    public RunResult run(Turn turn, SteeringInbox inbox) throws InterruptedException {
        Run run = new Run(turn, inbox);
        runs.add(run);
        while (run.result == null) {
            run.steps.take().perform();
        }
        return run.result;
    }

    /** Waits for a run with this prompt. */
    Run given(String prompt) {
        return await().pollDelay(Duration.ZERO)
                .atMost(PageTest.PATIENCE)
                .until(
                        () -> runs.stream()
                                .filter(run -> run.prompt().equals(prompt))
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
    }

    List<String> prompts() {
        return runs.stream().map(Run::prompt).toList();
    }

    /** Each method queues a step, which the run performs on its own thread. */
    static final class Run {
        final Turn turn;
        private final SteeringInbox inbox;
        private final BlockingQueue<Step> steps = new LinkedBlockingQueue<>();
        private RunResult result;

        private Run(Turn turn, SteeringInbox inbox) {
            this.turn = turn;
            this.inbox = inbox;
        }

        String prompt() {
            return turn.prompt();
        }

        void write(String text) {
            steps.add(() -> turn.reply().append(text));
        }

        void report(String status) {
            steps.add(() -> turn.progress(status));
        }

        void sendFile(Attachment file) {
            steps.add(() -> {
                try {
                    turn.reply().sendFile(file);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
        }

        void ask(Question question) {
            steps.add(() ->
                    result = RunResult.answer("Approved: " + turn.ask(question).isApproved()));
        }

        void takeSteer() {
            steps.add(() -> inbox.await().orElseThrow().confirm());
        }

        /** Sends what has been written as a finished answer, and goes on with a steer that came meanwhile. */
        void finishAndTakeSteer() {
            steps.add(() -> {
                SteeringBatch steer = inbox.await().orElseThrow();
                turn.reply().send();
                steer.confirm();
            });
        }

        void answer(String text) {
            steps.add(() -> result = RunResult.answer(text));
        }

        void defer(String reason) {
            steps.add(() -> {
                throw new NotNowException(reason, Duration.ofMinutes(5));
            });
        }

        void fail(String reason) {
            steps.add(() -> result = RunResult.failed(reason));
        }
    }

    private interface Step {
        void perform() throws InterruptedException;
    }
}

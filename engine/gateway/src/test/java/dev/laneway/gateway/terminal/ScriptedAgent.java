package dev.laneway.gateway.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.question.Decision;
import dev.laneway.sdk.runtime.Activity;
import dev.laneway.sdk.runtime.NotNowException;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.SteerableRuntime;
import dev.laneway.sdk.runtime.SteeringBatch;
import dev.laneway.sdk.runtime.SteeringInbox;
import dev.laneway.sdk.runtime.Turn;
import dev.laneway.sdk.runtime.TurnMessage;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;

/** Repeats its prompt, unless that is one of a few words that tell it what to do. */
final class ScriptedAgent implements SteerableRuntime {
    final List<String> prompts = new CopyOnWriteArrayList<>();
    private final Semaphore releases = new Semaphore(0);

    /** Lets one "hold" go on, or one "outage" be answered. */
    void release() {
        releases.release();
    }

    @Override
    public RunResult run(Turn turn, SteeringInbox inbox) throws IOException, InterruptedException {
        String prompt = turn.messages().getFirst().text();
        prompts.add(prompt);
        return switch (prompt) {
            case "fail" -> RunResult.failed("the key was refused");
            case "outage" -> {
                if (!releases.tryAcquire()) {
                    throw new NotNowException("The model is overloaded.");
                }
                yield RunResult.answer("Back again.");
            }
            case "ask" -> {
                var question = dev.laneway.sdk.question.Question.approval(
                        "Run it?", "rm -r build\n\u001b[2J" + "x".repeat(80));
                yield RunResult.answer(turn.ask(question) instanceof Decision.Denied(String why) ? why : "Ran it.");
            }
            case "file" -> {
                turn.reply()
                        .sendFile(
                                Attachment.of("../plan.txt", "text/plain", ("plan " + prompts.size()).getBytes(UTF_8)));
                yield RunResult.answer("Sent.");
            }
            case "hold" -> hold(turn, inbox);
            case "silence" -> RunResult.done();
            case "finish" -> answerThenSteer(turn, inbox);
            case "delegate", "delegate twice" -> {
                turn.subagents().spawn(prompt.equals("delegate") ? "hold" : "delegate");
                yield RunResult.answer("Delegated.");
            }
            default -> RunResult.answer("re: " + turn.prompt());
        };
    }

    private RunResult answerThenSteer(Turn turn, SteeringInbox inbox) throws InterruptedException {
        if (!turn.isResumed()) {
            turn.reply().append("All of it.\n");
            SteeringBatch steers = inbox.await().orElseThrow();
            turn.reply().send();
            steers.confirm();
        }
        turn.reply().append(turn.isResumed() ? "Again" : "And now");
        releases.acquire();
        return RunResult.done();
    }

    private RunResult hold(Turn turn, SteeringInbox inbox) throws InterruptedException {
        turn.reply().append("Looking.\n");
        try (Activity ignored = turn.toolCall("search")) {
            releases.acquire();
        }
        Optional<SteeringBatch> steers = inbox.poll();
        if (steers.isEmpty()) {
            return RunResult.answer("Found it.");
        }
        steers.get().confirm();
        return RunResult.answer(
                "Found it, and " + TurnMessage.prompt(steers.get().messages()));
    }
}

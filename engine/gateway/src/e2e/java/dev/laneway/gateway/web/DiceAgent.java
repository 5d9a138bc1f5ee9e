package dev.laneway.gateway.web;

import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.question.Question;
import dev.laneway.sdk.runtime.Activity;
import dev.laneway.sdk.runtime.NotNowException;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.SteerableRuntime;
import dev.laneway.sdk.runtime.SteeringBatch;
import dev.laneway.sdk.runtime.SteeringInbox;
import dev.laneway.sdk.runtime.Turn;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** An agent whose live run, whichever that is, makes the next of the moves that the test has drawn. */
final class DiceAgent implements SteerableRuntime {
    enum Move {
        WRITE,
        REWRITE,
        SEND,
        SEND_FILE,
        REPORT,
        CALL_TOOL,
        ASK,
        TAKE_STEERS,
        ANSWER_THEN_TAKE_STEERS,
        FINISH,
        FAIL,
        DEFER
    }

    final BlockingQueue<Move> moves = new LinkedBlockingQueue<>();

    @Override
    public RunResult run(Turn turn, SteeringInbox inbox) throws InterruptedException, IOException {
        Deque<Activity> calls = new ArrayDeque<>();
        for (int step = 0; ; step++) {
            String words = "step " + step + " of " + turn.messages().getFirst().text() + ". ";
            Move move = moves.take();
            switch (move) {
                case WRITE -> turn.reply().append(words);
                case REWRITE -> turn.reply().replace(step % 2 == 0 ? "" : words);
                case SEND -> turn.reply().send();
                case SEND_FILE -> turn.reply().sendFile(Attachment.of("plan.bin", "a/b", new byte[1]));
                case REPORT -> turn.progress(words);
                case CALL_TOOL -> {
                    if (calls.isEmpty()) {
                        calls.add(turn.toolCall("search"));
                    } else {
                        calls.remove().close();
                    }
                }
                case ASK -> turn.ask(Question.approval("May I?", words));
                case TAKE_STEERS, ANSWER_THEN_TAKE_STEERS -> {
                    Optional<SteeringBatch> steers = inbox.poll();
                    if (move == Move.ANSWER_THEN_TAKE_STEERS) {
                        turn.reply().append(words);
                        turn.reply().send();
                    }
                    if (steers.isPresent()) {
                        steers.get().confirm();
                    }
                }
                case FINISH -> {
                    return RunResult.done();
                }
                case FAIL -> {
                    return RunResult.failed("the dice say so");
                }
                case DEFER -> throw new NotNowException("The model is overloaded.");
            }
        }
    }
}

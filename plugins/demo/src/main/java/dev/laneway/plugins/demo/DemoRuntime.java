package dev.laneway.plugins.demo;

import com.typesafe.config.Config;
import dev.laneway.sdk.PluginConfig;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.runtime.Activity;
import dev.laneway.sdk.runtime.Reply;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.SteerableRuntime;
import dev.laneway.sdk.runtime.SteeringBatch;
import dev.laneway.sdk.runtime.SteeringInbox;
import dev.laneway.sdk.runtime.Turn;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Pretends to work, slowly enough for a person to type meanwhile, and shows what became of each message. */
@Named("demo")
public final class DemoRuntime implements SteerableRuntime {
    private static final List<String> STEPS = List.of("read", "search", "compare", "write");
    private static final String INTRODUCED = "introduced";

    private final Duration stepTime;

    @Inject
    public DemoRuntime(@PluginConfig Config config) {
        long millis = config.getLong("stepMs");
        if (millis < 0) {
            throw new SetupException("runtimes.demo.stepMs must be 0 or more, but it is " + millis);
        }
        stepTime = Duration.ofMillis(millis);
    }

    @Override
    public RunResult run(Turn turn, SteeringInbox inbox) throws InterruptedException {
        Optional<String> requested = Requests.answer(turn);
        if (requested.isPresent()) {
            return RunResult.answer(requested.get());
        }
        Reply reply = turn.reply();
        if (turn.state().get(INTRODUCED).isEmpty()) {
            reply.append(Narration.INTRODUCTION);
        }
        reply.append(Narration.given(turn.messages()));
        takeSteers(inbox, reply);
        for (int index = 0; index < STEPS.size(); index++) {
            String step = STEPS.get(index);
            reply.append(Narration.step(index + 1, STEPS.size(), step));
            try (Activity ignored = turn.toolCall(step)) {
                Thread.sleep(stepTime);
            }
            takeSteers(inbox, reply);
        }
        // Noted last, because a channel that does not stream shows nothing of a turn that was aborted.
        turn.state().put(INTRODUCED, "true");
        return RunResult.answer(Narration.CLOSING);
    }

    private static void takeSteers(SteeringInbox inbox, Reply reply) throws InterruptedException {
        Optional<SteeringBatch> batch = inbox.poll();
        if (batch.isPresent()) {
            batch.get().confirm();
            reply.append(Narration.joined(batch.get().messages()));
        }
    }
}

package dev.laneway.plugins.llm;

import dev.laneway.plugins.llm.config.Settings;
import dev.laneway.plugins.llm.history.Context;
import dev.laneway.plugins.llm.history.History;
import dev.laneway.plugins.llm.history.Incoming;
import dev.laneway.plugins.llm.history.ToolUse;
import dev.laneway.plugins.llm.model.Completion;
import dev.laneway.plugins.llm.model.Model;
import dev.laneway.plugins.llm.model.ModelFailure;
import dev.laneway.plugins.llm.tool.ToolResult;
import dev.laneway.plugins.llm.tool.Toolbox;
import dev.laneway.sdk.runtime.Activity;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.SteeringInbox;
import dev.laneway.sdk.runtime.Turn;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.SystemMessage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One turn: model call, tool calls, steers, and round again until the model answers and nobody has added anything.
 *
 * <p>Nothing waits for the disk before the first request. Until the first commit a crash loses only the turn's own
 * messages, which the engine gives to the resumed turn again.
 */
final class AgentLoop {
    private static final Logger log = LoggerFactory.getLogger(AgentLoop.class);
    private static final String OUT_OF_MEMORY =
            "The request to the model did not fit into memory. Send smaller files, or give Laneway a larger heap.";

    private final Settings settings;
    private final Model model;
    private final Toolbox toolbox;
    private final History history;
    private final Context context;
    private final Turn turn;
    private final Draft draft;
    private final Steering steering;

    AgentLoop(Settings settings, Model model, Toolbox toolbox, History history, Turn turn, SteeringInbox inbox) {
        this.settings = settings;
        this.model = model;
        this.toolbox = toolbox;
        this.history = history;
        this.turn = turn;
        context = new Context(history);
        steering = new Steering(inbox, history);
        draft = new Draft(turn, steering::awaitConfirmed);
    }

    RunResult run() throws InterruptedException {
        List<Incoming> messages = history.unseen(turn.messages());
        if (!history.hasRoomFor(messages)) {
            return RunResult.failed(
                    "This is too long for the model: about %d tokens, where runtimes.llm.contextTokens leaves room for %d."
                            .formatted(Incoming.tokens(messages), history.room()));
        }
        history.begin(messages);
        steering.take().ifPresent(steering::joinInBackground);
        try {
            return converse();
        } catch (InterruptedException aborted) {
            history.addUnfinished(draft.modelText());
            throw aborted;
        } catch (ModelFailure failure) {
            if (failure.kind().mayBeTheInputsFault()) {
                history.withdrawUnanswered();
            }
            draft.restart();
            return RunResult.failed(failure.reason());
        } catch (OutOfMemoryError tooLarge) {
            // A request takes several times the size of its images. Left in the history, they would fail every turn.
            log.warn(OUT_OF_MEMORY);
            history.withdrawUnanswered();
            draft.restart();
            return RunResult.failed(OUT_OF_MEMORY);
        } finally {
            steering.awaitConfirmed();
        }
    }

    private RunResult converse() throws InterruptedException {
        int steps = 0;
        while (steps++ < settings.maxSteps()) {
            Completion completion = callModel();
            Optional<Steering.Taken> steers;
            if (completion.toolCalls().isEmpty()) {
                if (completion.cut()) {
                    draft.addRemark("The answer was cut off at the model's limit (runtimes.llm.maxOutputTokens).");
                }
                steers = steering.take();
                history.addAnswer(completion.text(), steers.isPresent());
                draft.keep();
                if (steers.isEmpty()) {
                    return RunResult.done();
                }
                turn.reply().send();
            } else {
                draft.keep();
                runTools(completion);
                turn.state().commit();
                steers = steering.take();
            }
            if (steers.isPresent()) {
                steering.join(steers.get());
                draft.beginPart();
                steps = 0;
            }
        }
        return RunResult.failed("The model still had no answer after %d rounds of tool calls (runtimes.llm.maxSteps)."
                .formatted(settings.maxSteps()));
    }

    private Completion callModel() throws InterruptedException {
        try (Activity unused = turn.modelCall(settings.endpoint().model())) {
            while (true) {
                try {
                    Completion completion = model.complete(request(), toolbox.specifications(), draft);
                    steering.awaitConfirmed();
                    context.accepted();
                    return completion;
                } catch (ModelFailure failure) {
                    if (!leaveSomethingOut(failure)) {
                        throw failure;
                    }
                    log.info("Asking again with less of the conversation. {}", failure.reason());
                    draft.restart();
                }
            }
        }
    }

    private boolean leaveSomethingOut(ModelFailure failure) {
        return switch (failure.kind()) {
            case TOO_MANY_TOKENS -> context.halve() || leaveOutImages(failure) || context.leaveOutEarlierInput();
            case TOO_MANY_BYTES -> leaveOutImages(failure) || context.halve() || context.leaveOutEarlierInput();
            case REJECTED -> leaveOutImages(failure) || context.leaveOutEarlierInput();
            case TRANSIENT, SERVER_ERROR, SETUP, NO_TOOLS -> false;
        };
    }

    private boolean leaveOutImages(ModelFailure failure) {
        boolean hadImages = context.leaveOutImages();
        if (hadImages) {
            draft.prefaceWith("This answer was made without an image from the conversation. " + failure.reason());
        }
        return hadImages;
    }

    private List<ChatMessage> request() {
        List<ChatMessage> messages = new ArrayList<>();
        String instructions = toolbox.outageNote()
                .map(note -> (model.systemPromptStandIn() + "\n\n" + note).strip())
                .orElseGet(model::systemPromptStandIn);
        if (!instructions.isBlank()) {
            messages.add(SystemMessage.from(instructions));
        }
        messages.addAll(context.messages());
        return messages;
    }

    /** Each call has a result at every moment, so the step can be stored however this ends. */
    private void runTools(Completion completion) throws InterruptedException {
        List<ToolUse> uses = new ArrayList<>();
        completion.toolCalls().forEach(call -> uses.add(ToolUse.requested(call.id(), call.name(), call.arguments())));
        try {
            for (int i = 0; i < uses.size(); i++) {
                ToolUse use = uses.get(i);
                if (Thread.interrupted()) {
                    throw new InterruptedException();
                }
                if (!use.isMalformed()) {
                    uses.set(
                            i,
                            use.failedWith("The call was interrupted. It may have taken effect, in whole or in part."));
                    ToolResult result = toolbox.call(use.name(), use.arguments(), turn);
                    uses.set(i, result.failed() ? use.failedWith(result.text()) : use.answeredWith(result.text()));
                }
            }
        } finally {
            history.addStep(completion.text(), uses);
        }
    }
}

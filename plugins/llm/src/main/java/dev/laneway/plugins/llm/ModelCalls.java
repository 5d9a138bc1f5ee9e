package dev.laneway.plugins.llm;

import dev.laneway.plugins.llm.config.Endpoint;
import dev.laneway.plugins.llm.dialect.StopReason;
import dev.laneway.plugins.llm.history.Context;
import dev.laneway.plugins.llm.history.History;
import dev.laneway.plugins.llm.history.RecentHistories;
import dev.laneway.plugins.llm.model.Completion;
import dev.laneway.plugins.llm.model.Model;
import dev.laneway.plugins.llm.model.ModelFailure;
import dev.laneway.plugins.llm.model.ModelFailure.Kind;
import dev.laneway.plugins.llm.tool.Toolbox;
import dev.laneway.sdk.runtime.Activity;
import dev.laneway.sdk.runtime.NotNowException;
import dev.laneway.sdk.runtime.Turn;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.SystemMessage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The model calls of one turn. A request that is refused is made again with less in it, and one that finds the model
 * out of service goes to the next. The turn then stays with that model, whose reasoning its history holds.
 */
final class ModelCalls {
    private static final Logger log = LoggerFactory.getLogger(ModelCalls.class);
    private static final int EMPTY_TRIES = 3;

    private final List<Model> models;
    private final String instructions;
    /** What every request holds besides the conversation. */
    private final int fixedTokens;

    private final Toolbox toolbox;
    private final Turn turn;
    private final History history;

    /** Why the turn has left each of the models before the current one. */
    private final List<ModelFailure> failures = new ArrayList<>();

    private int current;

    ModelCalls(
            List<Model> models,
            RecentHistories recent,
            String systemPrompt,
            int promptTokens,
            Toolbox toolbox,
            Turn turn)
            throws InterruptedException {
        this.models = models;
        fixedTokens = promptTokens + toolbox.tokens();
        this.toolbox = toolbox;
        this.turn = turn;
        instructions = toolbox.outageNote()
                .map(note -> (systemPrompt + "\n\n" + note).strip())
                .orElse(systemPrompt);
        models.getFirst().prepareIfUp();
        int largestContext = models.stream()
                .mapToInt(model -> model.endpoint().contextTokens())
                .max()
                .orElseThrow();
        history = History.open(turn, recent, largestContext, this::budget);
    }

    History history() {
        return history;
    }

    /** Whether the system prompt and the tools leave any room for a conversation. */
    boolean hasRoom() {
        return budget() > 0;
    }

    Endpoint endpoint() {
        return model().endpoint();
    }

    /** What the reader must know about an answer of the model now in use. */
    Optional<String> fallbackRemark() {
        return current == 0
                ? Optional.empty()
                : Optional.of("Answered by %s, because %s is not available."
                        .formatted(
                                endpoint().model(), models.getFirst().endpoint().model()));
    }

    /**
     * Asks for the model's next message. It is empty only if the turn has shown other text or a file, which may have been all.
     *
     * @throws NotNowException if no model gives one, and any of them may later
     * @throws ModelFailure if no model gives one, and waiting would not help
     */
    Completion next(Draft draft) throws InterruptedException {
        while (true) {
            try (Activity unused = turn.modelCall(endpoint().model())) {
                try {
                    return askUntilNotEmpty(draft);
                } catch (ModelFailure failure) {
                    if (!failure.kind().isOutOfService() || current == models.size() - 1) {
                        throw giveUp(failure);
                    }
                    failures.add(failure);
                    current++;
                    log.warn(
                            "{} Asking {} instead.",
                            failure.reason(),
                            endpoint().model());
                }
            }
        }
    }

    /** The turn can go on as soon as any one model is back, so the shortest wait counts. */
    private RuntimeException giveUp(ModelFailure last) throws InterruptedException {
        ModelFailure all = last.after(failures);
        failures.add(last);
        List<Duration> waits = new ArrayList<>();
        for (int i = 0; i < failures.size(); i++) {
            if (models.get(i).isOutage(failures.get(i))) {
                waits.add(failures.get(i).retryAfter());
            }
        }
        return waits.isEmpty() ? all : new NotNowException(all.reason(), Collections.min(waits));
    }

    private Completion askUntilNotEmpty(Draft draft) throws InterruptedException {
        model().prepare(fixedTokens);
        for (int tries = 1; ; tries++) {
            Completion completion = ask(draft);
            if (!completion.isEmpty() || draft.endsWithFile()) {
                return completion;
            }
            draft.restart();
            if (completion.stopReason() == StopReason.OUTPUT_LIMIT) {
                throw new ModelFailure(
                        Kind.UNUSABLE,
                        "The model reached its limit before it had written any answer.",
                        "Raise " + endpoint().setting("maxOutputTokens") + ".");
            }
            if (tries == EMPTY_TRIES) {
                if (draft.hasText()) {
                    return completion;
                }
                throw new ModelFailure(Kind.UNUSABLE, "The model gave an empty answer %d times.".formatted(tries));
            }
            // A model that has twice decided that it is done would decide so again.
            if (tries == EMPTY_TRIES - 1) {
                history.addNote("[Your answer was empty. Answer in words.]");
            }
        }
    }

    private Completion ask(Draft draft) throws InterruptedException {
        Context context = new Context(history, model(), current > 0);
        if (context.isOverfull()) {
            turn.progress("summarising the conversation");
            context.summariseToFit();
        }
        while (true) {
            try {
                List<ToolSpecification> tools = new ArrayList<>(toolbox.specifications());
                history.imageTool().ifPresent(tools::addFirst);
                Completion completion = model().complete(request(context), tools, draft);
                if (completion.isEmpty() && completion.stopReason() == StopReason.WINDOW_FULL) {
                    throw new ModelFailure(Kind.TOO_MANY_TOKENS, "The request left the model no room for an answer.");
                }
                context.accepted();
                return completion;
            } catch (ModelFailure failure) {
                boolean wasWithoutImages = context.isWithoutImages();
                draft.restart();
                if (!leaveSomethingOut(context, failure)) {
                    draft.prefaceWith("");
                    throw failure;
                }
                log.info("Asking again with less of the conversation. {}", failure.reason());
                if (wasWithoutImages != context.isWithoutImages()) {
                    draft.prefaceWith(
                            wasWithoutImages
                                    ? ""
                                    : "This answer was made without an image from the conversation. "
                                            + failure.reason());
                }
            }
        }
    }

    private boolean leaveSomethingOut(Context context, ModelFailure failure) throws InterruptedException {
        return switch (failure.kind()) {
            case TOO_MANY_TOKENS -> shorten(context) || leaveOutSuspects(context) || context.trim();
            case TOO_MANY_BYTES -> context.leaveOutImages() || shorten(context) || leaveOutSuspects(context);
            case REJECTED ->
                (failure.blamesReasoning() && context.leaveOutReasoning())
                        || (!context.isTrimmed() && leaveOutSuspects(context))
                        || context.trim()
                        || context.leaveOutImages()
                        || context.halveResults();
            case REFUSED -> context.leaveOutEarlierInput() || context.trimAfterFailedTurn();
            case SERVER_ERROR -> current == models.size() - 1 && context.trimAfterFailedTurn();
            case SETUP -> failure.isUnexplained() && context.leaveOutEarlierInput();
            case TRANSIENT, SILENT, NO_TOOLS, UNUSABLE -> false;
        };
    }

    private boolean shorten(Context context) throws InterruptedException {
        turn.progress("shortening the conversation");
        return context.shorten();
    }

    private static boolean leaveOutSuspects(Context context) {
        return context.leaveOutImages() || context.leaveOutEarlierInput() || context.leaveOutReasoning();
    }

    private List<ChatMessage> request(Context context) {
        List<ChatMessage> messages = new ArrayList<>();
        if (!instructions.isBlank()) {
            messages.add(SystemMessage.from(instructions));
        }
        messages.addAll(context.messages(model().id()));
        return messages;
    }

    private int budget() {
        return model().requestTokens() - fixedTokens;
    }

    private Model model() {
        return models.get(current);
    }
}

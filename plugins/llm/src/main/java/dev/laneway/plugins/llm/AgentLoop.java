package dev.laneway.plugins.llm;

import dev.laneway.plugins.llm.dialect.StopReason;
import dev.laneway.plugins.llm.history.History;
import dev.laneway.plugins.llm.history.Incoming;
import dev.laneway.plugins.llm.history.ToolUse;
import dev.laneway.plugins.llm.model.Completion;
import dev.laneway.plugins.llm.model.ModelFailure;
import dev.laneway.plugins.llm.tool.Toolbox;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.runtime.Approvals;
import dev.laneway.sdk.runtime.CannotAnswerException;
import dev.laneway.sdk.runtime.NotNowException;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.SendFileTool;
import dev.laneway.sdk.runtime.SteeringInbox;
import dev.laneway.sdk.runtime.Turn;
import dev.laneway.sdk.runtime.TurnMessage;
import dev.laneway.sdk.tool.ToolResult;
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
    private static final String PUT_OFF_KEY = "turn.putOff";
    private static final String SENDING_KEY = "turn.sending";
    private static final int MOST_UNUSABLE_ROUNDS = 3;
    private static final String INTERRUPTED =
            "The call was interrupted. It may have taken effect, in whole or in part.";
    private static final String OUT_OF_MEMORY =
            "The request to the model did not fit into memory. Send smaller files, or give Laneway a larger heap.";

    private final int maxSteps;
    private final ModelCalls model;
    private final Toolbox toolbox;
    private final SendFileTool files;
    private final History history;
    private final Turn turn;
    private final Draft draft;
    private final Steering steering;
    private int unusableRounds;

    AgentLoop(int maxSteps, ModelCalls model, Toolbox toolbox, SendFileTool files, Turn turn, SteeringInbox inbox) {
        this.maxSteps = maxSteps;
        this.model = model;
        this.toolbox = toolbox;
        this.files = files;
        this.turn = turn;
        history = model.history();
        steering = new Steering(inbox, history);
        draft = new Draft(turn, steering::awaitConfirmed);
    }

    RunResult run() throws InterruptedException {
        settleCutSend();
        boolean wasAsking = turn.isResumed() && Approvals.takeUnanswered(turn);
        if (wasAsking) {
            askAgain();
        }
        List<Incoming> messages = history.unseen(input(wasAsking));
        // With no room at all it is the settings that are wrong, which the model call says.
        if (!history.hasRoomFor(messages) && model.hasRoom()) {
            throw new CannotAnswerException(
                    "This is too long for the model: about %d tokens, where its window and %s leave room for %d."
                            .formatted(
                                    Incoming.tokens(messages),
                                    model.endpoint().setting("contextTokens"),
                                    history.room()));
        }
        history.begin(messages);
        steering.take().ifPresent(steering::joinInBackground);
        try {
            return converse();
        } catch (InterruptedException aborted) {
            history.addUnfinished(draft.modelText());
            throw aborted;
        } catch (NotNowException outage) {
            draft.restart();
            turn.state().put(PUT_OFF_KEY, turn.id());
            throw outage;
        } catch (ModelFailure failure) {
            return fail(failure.reason(), failure.kind().mayBeTheInputsFault());
        } catch (OutOfMemoryError tooLarge) {
            // A request takes several times the size of its images. Left in the history, they would fail every turn.
            log.warn(OUT_OF_MEMORY);
            history.withdrawUnanswered();
            draft.restart();
            throw new CannotAnswerException(OUT_OF_MEMORY);
        } finally {
            steering.awaitConfirmed();
        }
    }

    /**
     * A crash came before a turn had learned whether its file was stored. If that turn is resumed, the file was stored with
     * the history. Otherwise it had been stopped, which may have discarded the file.
     */
    private void settleCutSend() throws InterruptedException {
        // The mark never outlasts its step, so most turns need not read it.
        Optional<String> sending =
                history.openStep().isEmpty() ? Optional.empty() : turn.state().get(SENDING_KEY);
        if (sending.isEmpty()) {
            return;
        }
        turn.state().remove(SENDING_KEY);
        for (ToolUse use : history.openStep()) {
            if (sending.get().endsWith(" " + use.id()) && !sending.get().equals(sendingMark(use))) {
                history.settle(use, INTERRUPTED, true, List.of());
            }
        }
    }

    private String sendingMark(ToolUse use) {
        return turn.id() + " " + use.id();
    }

    /** A restart cut the turn while a call waited for approval. That call begins again, whatever the model would do. */
    private void askAgain() throws InterruptedException {
        makeCalls(history.openStep().stream()
                .filter(use -> use.result().equals(INTERRUPTED) || use.canBeMade())
                .toList());
        turn.state().commit();
    }

    /**
     * A turn that an outage put off, or that was cut at a question, has all that it did in the history. It needs no note
     * that it was cut, and one for each try would fill the request.
     */
    private List<TurnMessage> input(boolean wasAsking) {
        List<TurnMessage> messages = turn.messages();
        boolean wasPutOff = turn.isResumed() && turn.state().get(PUT_OFF_KEY).equals(Optional.of(turn.id()));
        if (!wasPutOff && !wasAsking) {
            return messages;
        }
        turn.state().remove(PUT_OFF_KEY);
        return messages.getLast().role() == TurnMessage.Role.ENGINE
                ? messages.subList(0, messages.size() - 1)
                : messages;
    }

    private RunResult fail(String reason, boolean mayBeTheInputsFault) {
        if (mayBeTheInputsFault) {
            history.withdrawUnanswered();
        }
        draft.restart();
        return RunResult.failed(reason);
    }

    private RunResult converse() throws InterruptedException {
        int steps = 0;
        while (steps++ < maxSteps) {
            Completion completion = model.next(draft);
            steering.awaitConfirmed();
            Optional<Steering.Taken> steers;
            if (completion.toolCalls().isEmpty() && completion.stopReason() != StopReason.PAUSED) {
                remarkOn(completion).ifPresent(draft::addRemark);
                model.fallbackRemark().ifPresent(draft::addRemark);
                steers = steering.take();
                history.addAnswer(completion, steers.isPresent());
                draft.keep();
                if (steers.isEmpty()) {
                    return RunResult.done();
                }
                turn.reply().send();
            } else {
                draft.keep();
                draft.goOn();
                runTools(completion);
                turn.state().commit();
                // A paused message must come back with nothing after it.
                steers = completion.toolCalls().isEmpty() ? Optional.empty() : steering.take();
            }
            if (steers.isPresent()) {
                steering.join(steers.get());
                draft.beginPart();
                steps = 0;
            }
        }
        return RunResult.failed("The model still had no answer after %d rounds of tool calls (runtimes.llm.maxSteps)."
                .formatted(maxSteps));
    }

    private Optional<String> remarkOn(Completion answer) {
        if (answer.isEmpty()) {
            return draft.endsWithFile()
                    ? Optional.empty()
                    : Optional.of("The model added nothing after its tool calls.");
        }
        return answer.isCut() ? Optional.of("The answer was cut off " + whereCut(answer)) : Optional.empty();
    }

    private String whereCut(Completion completion) {
        return switch (completion.stopReason()) {
            case OUTPUT_LIMIT -> "at the model's limit (" + model.endpoint().setting("maxOutputTokens") + ").";
            case WINDOW_FULL -> "because the model's window was full.";
            default -> "or ended for a reason that is not known here: " + completion.stopDetail() + ".";
        };
    }

    private void runTools(Completion completion) throws InterruptedException {
        List<ToolUse> uses = history.addStep(completion);
        List<ToolUse> usable = uses.stream().filter(ToolUse::canBeMade).toList();
        unusableRounds = usable.isEmpty() && !uses.isEmpty() ? unusableRounds + 1 : 0;
        if (unusableRounds == MOST_UNUSABLE_ROUNDS) {
            throw new ModelFailure(
                    ModelFailure.Kind.UNUSABLE,
                    "The model's last %d tool calls were not made, because they were %s"
                            .formatted(
                                    unusableRounds,
                                    completion.isCut() ? "cut off " + whereCut(completion) : "malformed."));
        }
        makeCalls(usable);
    }

    /** Each call is committed before the next begins, so a restart repeats none that has finished. */
    private void makeCalls(List<ToolUse> usable) throws InterruptedException {
        for (int i = 0; i < usable.size(); i++) {
            ToolUse use = usable.get(i);
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            if (history.showImage(use)) {
                continue;
            }
            if (use.name().equals(SendFileTool.NAME)) {
                sendFile(use);
                continue;
            }
            history.settle(use, INTERRUPTED, true, List.of());
            if (i > 0) {
                turn.state().commit();
            }
            ToolResult result = files.keepFiles(call(use));
            List<Attachment> images =
                    result.files().stream().filter(Attachment::isImage).toList();
            history.settle(use, turn.mask(result.text()), result.isError(), images);
        }
    }

    private ToolResult call(ToolUse use) throws InterruptedException {
        try {
            return toolbox.call(use.name(), use.arguments(), turn);
        } finally {
            draft.forgetIfSent();
        }
    }

    /** The commit that stores the file also stores the history, which must say by then that it is sent. */
    private void sendFile(ToolUse use) throws InterruptedException {
        history.settle(use, SendFileTool.SENT, false, List.of());
        turn.state().put(SENDING_KEY, sendingMark(use));
        ToolResult result = ToolResult.error(INTERRUPTED);
        try {
            result = toolbox.call(use.name(), use.arguments(), turn);
        } finally {
            if (result.isError()) {
                history.settle(use, result.text(), true, List.of());
            }
            turn.state().remove(SENDING_KEY);
        }
        if (!result.isError()) {
            draft.sentWithFile();
        }
    }
}

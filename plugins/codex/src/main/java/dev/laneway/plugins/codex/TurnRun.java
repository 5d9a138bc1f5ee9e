package dev.laneway.plugins.codex;

import dev.laneway.sdk.runtime.NotNowException;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.SteeringBatch;
import dev.laneway.sdk.runtime.SteeringInbox;
import dev.laneway.sdk.runtime.Turn;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/**
 * One turn, as a loop over its {@link Event}s. However the run ends, Codex's turn has ended first or its process is
 * being ended: a {@code turn/start} on a busy thread would silently act as a steer.
 */
final class TurnRun {
    private static final Logger log = LoggerFactory.getLogger(TurnRun.class);

    private final Turn turn;
    private final CodexThread thread;
    private final DynamicTools tools;
    private final ApprovalRequests approvals;
    private final Timing timing;
    private final SentMessages sent;
    private final ReplyWriter writer;
    private final Steering steering;

    private @Nullable String turnId;
    private @Nullable SteeringBatch earlyBatch;
    private @Nullable RunResult result;
    private boolean isOutage;
    private boolean isStopping;
    private long lastProgress;

    TurnRun(
            Turn turn,
            SteeringInbox inbox,
            CodexThread thread,
            DynamicTools tools,
            ApprovalRequests approvals,
            Timing timing) {
        this.turn = turn;
        this.thread = thread;
        this.tools = tools;
        this.approvals = approvals;
        this.timing = timing;
        sent = new SentMessages(turn, thread);
        writer = new ReplyWriter(turn, thread.model(), timing.nanoTime());
        steering = new Steering(inbox, thread, sent, writer);
    }

    RunResult run() throws IOException, InterruptedException {
        Map<String, Object> opening = sent.prepare(turn.messages()).parameters(thread.temporaryDirectory());
        try (writer) {
            start(opening);
            RunResult ended = follow();
            if (isOutage && ended instanceof RunResult.Failed(String reason)) {
                throw new NotNowException(reason);
            }
            return ended;
        } finally {
            steering.giveBack("the turn ended before Codex confirmed it");
        }
    }

    private void start(Map<String, Object> opening) {
        writer.awaitModel();
        steering.awaitBatch();
        lastProgress = timing.nanoTime().getAsLong();
        var unused = thread.send("turn/start", opening).whenComplete((started, failure) -> {
            if (failure instanceof IOException cause) {
                thread.events().add(new Event.Failed(cause));
            }
        });
    }

    private RunResult follow() throws InterruptedException {
        try {
            while (result == null) {
                long patience = timing.silence().toNanos() - (timing.nanoTime().getAsLong() - lastProgress);
                Event event = thread.events().poll(patience, TimeUnit.NANOSECONDS);
                if (event == null) {
                    return RunResult.failed(
                            "Codex was silent for " + timing.silence().toSeconds() + " s, so its turn was stopped.");
                }
                handle(event);
            }
            return result;
        } finally {
            if (result == null) {
                stop();
            } else if (turnId != null) {
                endCommands(System.nanoTime() + timing.stop().toNanos());
            }
        }
    }

    /** Codex refuses an interrupt that comes before {@code turn/started}, and an interrupt leaves commands running. */
    private void stop() {
        isStopping = true;
        steering.stop();
        long deadline = System.nanoTime() + timing.stop().toNanos();
        if (!handleUntil(() -> turnId != null || result != null, deadline) || turnId == null) {
            return;
        }
        var unused = thread.send("turn/interrupt", Map.of("turnId", turnId));
        if (handleUntil(() -> result != null, deadline)) {
            endCommands(deadline);
        }
    }

    /** A command that outlived its turn could write to the workspace after that has been swept. */
    private void endCommands(long deadline) {
        thread.send("thread/backgroundTerminals/clean", Map.of())
                .copy()
                .orTimeout(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)
                .exceptionally(failure -> {
                    thread.connection().abandon("it was restarted, because it did not stop a turn's commands");
                    return null;
                })
                .join();
    }

    /** Gives up the child if the condition does not hold in time. */
    private boolean handleUntil(BooleanSupplier condition, long deadline) {
        while (!condition.getAsBoolean()) {
            try {
                long remaining = deadline - System.nanoTime();
                Event event = remaining <= 0 ? null : thread.events().poll(remaining, TimeUnit.NANOSECONDS);
                if (event == null) {
                    thread.connection().abandon("it was restarted, because it did not stop a turn");
                    return false;
                }
                handle(event);
            } catch (InterruptedException e) {
                log.debug("An abort reached a Codex turn that is already stopping");
            }
        }
        return true;
    }

    private void handle(Event event) throws InterruptedException {
        switch (event) {
            case Event.Notified(String method, JsonNode parameters) -> notified(method, parameters);
            case Event.ToolCalled call -> toolCalled(call);
            case Event.ApprovalAsked request -> approvalAsked(request);
            case Event.BatchReady(SteeringBatch batch) -> {
                if (turnId == null) {
                    earlyBatch = batch;
                } else {
                    steering.steer(batch, turnId);
                }
            }
            case Event.SteerRefused(Refusal refusal) -> steering.refused(refusal);
            case Event.Failed(IOException cause) -> {
                if (cause instanceof Refusal refusal) {
                    log.warn("Codex refused to start a turn: {}", refusal.detail());
                }
                result = RunResult.failed("Codex failed: " + cause.getMessage() + ".");
            }
        }
    }

    /** In the order of the events, so a file follows the text that was written before it. */
    private void toolCalled(Event.ToolCalled call) throws InterruptedException {
        if (isLate(call)) {
            DynamicTools.refuse(call);
            return;
        }
        tools.call(call, writer);
        goOnAfterRequest();
    }

    private void approvalAsked(Event.ApprovalAsked request) throws InterruptedException {
        if (isLate(request)) {
            ApprovalRequests.decline(request);
            return;
        }
        approvals.decide(request, writer);
        goOnAfterRequest();
    }

    private boolean isLate(Event.FromCodex request) {
        return isStopping || !request.parameters().path("turnId").asString("").equals(turnId);
    }

    /** A question sends the text before it, and the wait for its answer is no silence of Codex's. */
    private void goOnAfterRequest() {
        if (turn.reply().isEmpty()) {
            writer.endPart();
        }
        lastProgress = timing.nanoTime().getAsLong();
    }

    private void notified(String method, JsonNode parameters) throws InterruptedException {
        String subject =
                parameters.path("turnId").asString(parameters.at("/turn/id").asString(""));
        if (method.equals("turn/started") && turnId == null) {
            turnId = subject;
            if (earlyBatch != null) {
                steering.steer(earlyBatch, subject);
            }
        }
        // A command that an earlier turn left in the background still reports under that turn's id.
        if (!subject.equals(turnId)) {
            return;
        }
        if (method.equals("turn/completed")) {
            result = resultOf(parameters.path("turn"));
            steering.notTaken("the turn ended before Codex took it");
        } else if (parameters.at("/item/type").asString("").equals("userMessage")) {
            thread.markHistory();
            steering.echoed(parameters.at("/item/clientId").asString(""));
        } else if (method.equals(TokenReports.METHOD)) {
            TokenReports.report(turn, parameters.path("tokenUsage"));
        } else if (method.startsWith("item/")) {
            approvals.notified(method, parameters.path("item"));
            lastProgress = timing.nanoTime().getAsLong();
            writer.accept(method, parameters);
        }
    }

    private RunResult resultOf(JsonNode ended) {
        return switch (ended.path("status").asString("")) {
            case "completed" ->
                writer.hasAnswer() ? RunResult.done() : RunResult.failed("Codex ended the turn without an answer.");
            case "interrupted" -> RunResult.failed("Codex interrupted the turn.");
            default -> {
                JsonNode error = ended.path("error");
                log.warn(
                        "A Codex turn failed: {}",
                        thread.connection().redact(error.path("message").asString("")));
                isOutage = TurnFailure.isOutage(error);
                yield RunResult.failed(TurnFailure.explain(error));
            }
        };
    }
}

package dev.laneway.plugins.acp;

import com.agentclientprotocol.sdk.spec.AcpSchema;
import com.agentclientprotocol.sdk.spec.AcpSchema.ContentBlock;
import com.agentclientprotocol.sdk.spec.AcpSchema.PromptRequest;
import com.agentclientprotocol.sdk.spec.AcpSchema.RequestPermissionOutcome;
import com.fasterxml.jackson.databind.JsonNode;
import dev.laneway.sdk.process.LineProtocol;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.Turn;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One turn, as one prompt. Updates name no prompt, so however the run ends, its prompt has returned first or the agent
 * is being ended: otherwise late text would join the next turn's answer.
 */
final class PromptRun implements RpcClient.Listener {
    private static final Logger log = LoggerFactory.getLogger(PromptRun.class);
    private static final String NEEDS_PERMISSION =
            "The agent stopped, because it needs a permission that this gateway does not grant.";

    /** In the session as it is, reloaded, and replaced. */
    private static final int MAX_ATTEMPTS = 3;

    private final Agent agent;
    private final RpcClient connection;
    private final Turn turn;
    private final Duration cancelTimeout;
    private final SessionOpener sessions;
    private final ReplyWriter writer;
    private final ToolCalls calls;
    private final PermissionRequests permissions;

    PromptRun(
            Agent agent,
            Turn turn,
            SessionOpener sessions,
            ReplyWriter writer,
            ToolCalls calls,
            Duration cancelTimeout) {
        this.agent = agent;
        this.turn = turn;
        this.sessions = sessions;
        this.writer = writer;
        this.calls = calls;
        this.cancelTimeout = cancelTimeout;
        connection = agent.connection();
        permissions = new PermissionRequests(agent, turn, calls);
    }

    RunResult run() throws IOException, InterruptedException {
        List<ContentBlock> prompt = Prompts.of(turn, agent.takesImages());
        String sessionId = sessions.open();
        try (writer;
                permissions) {
            writer.awaitModel();
            for (int attempt = 1; ; attempt++) {
                try {
                    return resultOf(
                            sessionId,
                            prompt(sessionId, Outages.reminder(turn, sessionId).orElse(prompt)));
                } catch (Refusal refusal) {
                    if (Outages.isReportedBy(refusal.detail())) {
                        throw Outages.putOff(turn, sessionId, writer.hasUsedTool());
                    }
                    // A prompt that has begun to act is not repeated.
                    if (writer.hasBegun() || attempt == MAX_ATTEMPTS) {
                        throw refusal;
                    }
                    // Some agents report success for the reload of a session that they do not have.
                    sessionId = attempt > 1 && refusal.saysSessionIsGone()
                            ? sessions.replace()
                            : sessions.recover(sessionId, refusal);
                }
            }
        } finally {
            if (writer.hasBegun()) {
                sessions.markHistory();
            }
            agent.release(sessionId);
        }
    }

    @Override
    public void updated(JsonNode update) {
        calls.updated(update);
        permissions.updated(update);
        writer.accept(update);
    }

    @Override
    public CompletableFuture<RequestPermissionOutcome> decide(JsonNode request) {
        return permissions.decide(request);
    }

    /** Returns the stop reason. */
    private String prompt(String sessionId, List<ContentBlock> prompt) throws IOException, InterruptedException {
        turn.state().commit();
        connection.listen(sessionId, this);
        CompletableFuture<JsonNode> answer =
                connection.send(AcpSchema.METHOD_SESSION_PROMPT, new PromptRequest(sessionId, prompt));
        try {
            String stopReason = LineProtocol.await(answer).path("stopReason").asText();
            sessions.markHistory();
            return stopReason;
        } catch (InterruptedException e) {
            connection.cancel(sessionId, answer, cancelTimeout);
            throw e;
        } finally {
            connection.stopListening(sessionId);
            if (answer.state() == Future.State.SUCCESS) {
                reportTokens(answer.resultNow().path("usage"));
            }
        }
    }

    /** Agents differ on whether cached and reasoning tokens are a part of the input and output, so the total decides. */
    private void reportTokens(JsonNode usage) {
        long output = usage.path("outputTokens").asLong();
        turn.reportTokens(
                Math.max(
                        usage.path("inputTokens").asLong(),
                        usage.path("totalTokens").asLong() - output),
                output);
    }

    private RunResult resultOf(String sessionId, String stopReason) {
        Optional<String> failure = writer.failure();
        if (failure.isPresent()) {
            log.warn("A turn of the ACP agent failed: {}", connection.redact(failure.get()));
            if (Outages.isReportedBy(failure.get())) {
                // Only codex-acp reports a failure in this way, and it records a prompt before it asks the model.
                throw Outages.putOff(turn, sessionId, true);
            }
            return RunResult.failed("The agent could not finish the turn. The gateway's log has the cause.");
        }
        return switch (stopReason) {
            case "end_turn" ->
                writer.hasAnswer() ? RunResult.done() : stopped("The agent ended the turn without an answer.");
            case "max_tokens", "max_turn_requests" ->
                writer.hasAnswer()
                        ? RunResult.answer("\n\n(The agent reached its limit for one turn.)")
                        : RunResult.failed("The agent reached its limit for one turn before it had answered.");
            case "refusal" -> {
                turn.reply().replace("");
                yield RunResult.failed("The agent refused to go on with this request.");
            }
            default -> stopped("The agent stopped before it had finished.");
        };
    }

    /** Some agents end their turn at a no. If people are asked, that is no failure. */
    private RunResult stopped(String otherwise) {
        return permissions
                .denial()
                .map(reason -> reason.isEmpty()
                        ? RunResult.failed(NEEDS_PERMISSION)
                        : RunResult.answer(
                                "\n\n(The agent stopped, because its request was not approved. " + reason + ")"))
                .orElse(RunResult.failed(otherwise));
    }
}

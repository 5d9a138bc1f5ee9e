package dev.laneway.plugins.acp;

import com.agentclientprotocol.sdk.spec.AcpSchema;
import com.agentclientprotocol.sdk.spec.AcpSchema.PermissionCancelled;
import com.agentclientprotocol.sdk.spec.AcpSchema.PromptRequest;
import com.agentclientprotocol.sdk.spec.AcpSchema.RequestPermissionOutcome;
import com.agentclientprotocol.sdk.spec.AcpSchema.TextContent;
import com.fasterxml.jackson.databind.JsonNode;
import dev.laneway.sdk.check.CheckResult;
import dev.laneway.sdk.process.ChildProcess;
import dev.laneway.sdk.process.LineProtocol;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Asks a fresh agent one question, in a session that gets no permission and is discarded afterwards. */
final class AcpCheck implements RpcClient.Listener {
    private static final String SUBJECT = "ACP agent";
    private static final String QUESTION = "Use no tool. Answer with the one word OK.";
    private static final String CHECK_MODEL =
            "Check the agent's own model, provider and login, and its key in runtimes.acp.env.";
    private static final Duration CANCEL_TIMEOUT = Duration.ofSeconds(5);
    private static final int MAX_KEPT_CHARACTERS = 4096;

    private final AcpSettings settings;
    private final Duration patience;
    private final StringBuilder answer = new StringBuilder();
    private boolean hasFailed;

    /** @param patience how long each step may take */
    AcpCheck(AcpSettings settings, Duration patience) {
        this.settings = settings;
        this.patience = patience;
    }

    CheckResult run() throws InterruptedException {
        try (ChildProcess child = settings.command().start()) {
            return check(child);
        } catch (IOException e) {
            return CheckResult.failed(
                    SUBJECT,
                    "It could not start: " + e.getMessage() + ".",
                    "Install the agent, or correct runtimes.acp.command.");
        }
    }

    @Override
    public synchronized void updated(JsonNode update) {
        hasFailed |= ReplyWriter.reportsFailure(update);
        if (update.path("sessionUpdate").asText().equals("agent_message_chunk")
                && answer.length() < MAX_KEPT_CHARACTERS) {
            answer.append(update.at("/content/text").asText());
        }
    }

    @Override
    public CompletableFuture<RequestPermissionOutcome> decide(JsonNode request) {
        return CompletableFuture.completedFuture(new PermissionCancelled());
    }

    private CheckResult check(ChildProcess child) throws InterruptedException {
        try {
            Agent agent = Agent.connect(child, settings, patience);
            String sessionId = agent.newSession(List.of());
            try {
                return ask(agent.connection(), sessionId, child);
            } finally {
                agent.discard(sessionId);
            }
        } catch (Refusal refusal) {
            return refusal.needsLogin()
                    ? CheckResult.failed(
                            SUBJECT,
                            "It is not logged in.",
                            "Log in with the agent's own program, or put its key in runtimes.acp.env.")
                    : CheckResult.failed(SUBJECT, "It refused a request: " + refusal.detail(), CHECK_MODEL);
        } catch (IOException e) {
            child.close();
            return CheckResult.failed(
                    SUBJECT,
                    ("It failed: " + e.getMessage() + ". " + child.errorTail()).strip(),
                    "Check that runtimes.acp.command and runtimes.acp.args start the agent in its ACP mode.");
        }
    }

    private CheckResult ask(RpcClient connection, String sessionId, ChildProcess child)
            throws IOException, InterruptedException {
        connection.listen(sessionId, this);
        CompletableFuture<JsonNode> prompt = connection.send(
                AcpSchema.METHOD_SESSION_PROMPT, new PromptRequest(sessionId, List.of(new TextContent(QUESTION))));
        boolean returned = LineProtocol.await(
                prompt.thenApply(result -> true).completeOnTimeout(false, patience.toMillis(), TimeUnit.MILLISECONDS));
        if (!returned) {
            connection.cancel(sessionId, prompt, CANCEL_TIMEOUT);
            return CheckResult.failed(
                    SUBJECT, "Its model did not answer within " + patience.toSeconds() + " s.", CHECK_MODEL);
        }
        return judge(prompt.join().path("stopReason").asText(), child);
    }

    /** Some agents pass an error on as their answer, so the operator sees the answer too. */
    private synchronized CheckResult judge(String stopReason, ChildProcess child) {
        String said = child.redact(answer.toString());
        if (hasFailed) {
            return CheckResult.failed(SUBJECT, "Its turn failed: " + said, CHECK_MODEL);
        }
        if (!stopReason.equals("end_turn")) {
            return CheckResult.failed(
                    SUBJECT, "It stopped with the reason \"" + child.redact(stopReason) + "\".", CHECK_MODEL);
        }
        return said.isEmpty()
                ? CheckResult.failed(SUBJECT, "It said nothing.", CHECK_MODEL)
                : CheckResult.passed(SUBJECT, "answered \"" + said.replaceFirst("(?s)^(.{300}).+", "$1…") + "\"");
    }
}

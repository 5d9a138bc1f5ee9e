package dev.laneway.plugins.acp;

import com.agentclientprotocol.sdk.spec.AcpSchema.PermissionCancelled;
import com.agentclientprotocol.sdk.spec.AcpSchema.RequestPermissionOutcome;
import com.fasterxml.jackson.databind.JsonNode;
import dev.laneway.sdk.question.Decision;
import dev.laneway.sdk.runtime.Approvals;
import dev.laneway.sdk.runtime.Turn;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** Answers one turn's requests for permission. A person's yes counts for one request, and no question outlasts the turn. */
final class PermissionRequests implements AutoCloseable {
    private final Agent agent;
    private final Turn turn;
    private final ToolCalls ownTools;
    private final Map<String, RequestedCall> openCalls = new ConcurrentHashMap<>();
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private volatile @Nullable String denial;

    PermissionRequests(Agent agent, Turn turn, ToolCalls ownTools) {
        this.agent = agent;
        this.turn = turn;
        this.ownTools = ownTools;
    }

    /** A request may name only the id of a call that was reported before. */
    void updated(JsonNode update) {
        if (!asksPeople() || !update.hasNonNull("toolCallId")) {
            return;
        }
        String status = update.path("status").asText();
        if (status.equals("completed") || status.equals("failed")) {
            openCalls.remove(update.path("toolCallId").asText());
        } else {
            openCalls.put(update.path("toolCallId").asText(), callOf(update));
        }
    }

    /** Never blocks. */
    CompletableFuture<RequestPermissionOutcome> decide(JsonNode request) {
        JsonNode options = request.path("options");
        if (turn.isAborted()) {
            return CompletableFuture.completedFuture(new PermissionCancelled());
        }
        // The engine applies its own policy to these when they are called.
        if (agent.getsTools() && ownTools.isSubjectOf(request)) {
            return CompletableFuture.completedFuture(Permissions.ALLOW.choose(options));
        }
        if (!asksPeople()) {
            denial = agent.permissions() == Permissions.REJECT ? "" : null;
            return CompletableFuture.completedFuture(agent.permissions().choose(options));
        }
        RequestedCall call = callOf(request.path("toolCall"));
        try {
            return CompletableFuture.supplyAsync(() -> ask(request, call), threads);
        } catch (RejectedExecutionException closed) {
            return CompletableFuture.completedFuture(new PermissionCancelled());
        }
    }

    /** Why a request of this turn was refused, if one was. The reason is empty if the configuration refuses them all. */
    Optional<String> denial() {
        return Optional.ofNullable(denial);
    }

    /** Withdraws the questions that are still open. */
    @Override
    public void close() {
        threads.shutdownNow();
        threads.close();
    }

    private boolean asksPeople() {
        return agent.permissions() == Permissions.ASK || agent.permissions() == Permissions.ASK_ADMIN;
    }

    private RequestedCall callOf(JsonNode report) {
        return openCalls
                .getOrDefault(report.path("toolCallId").asText(), RequestedCall.unknown())
                .after(report);
    }

    private RequestPermissionOutcome ask(JsonNode request, RequestedCall call) {
        JsonNode options = request.path("options");
        Optional<RequestPermissionOutcome> once = Permissions.option(options, "allow_once");
        if (once.isEmpty() || !call.isDescribed()) {
            return refuse(
                    options,
                    once.isEmpty()
                            ? "It could not be allowed just once."
                            : "It did not say exactly what would be done.");
        }
        // Apart from calls of MCP servers' tools, codex-acp asks only for what its sandbox forbids.
        boolean leavesSandbox = call.reachesBeyond(agent.workspace())
                || (agent.isCodex()
                        && !request.at("/_meta/is_mcp_tool_approval").asBoolean());
        try {
            Decision decision = Approvals.ask(
                    turn,
                    leavesSandbox
                            ? "May the agent do this, outside its workspace or sandbox?"
                            : "May the agent do this?",
                    call.details(),
                    leavesSandbox || agent.permissions() == Permissions.ASK_ADMIN);
            return decision instanceof Decision.Denied(String reason) ? refuse(options, reason) : once.get();
        } catch (InterruptedException e) {
            return new PermissionCancelled();
        }
    }

    private RequestPermissionOutcome refuse(JsonNode options, String reason) {
        denial = reason;
        return Permissions.REJECT.choose(options);
    }
}

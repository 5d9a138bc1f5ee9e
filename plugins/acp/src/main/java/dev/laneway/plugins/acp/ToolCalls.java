package dev.laneway.plugins.acp;

import com.fasterxml.jackson.databind.JsonNode;
import dev.laneway.sdk.runtime.AgentTools;
import dev.laneway.sdk.runtime.OfferedTool;
import dev.laneway.sdk.runtime.SendFileTool;
import dev.laneway.sdk.tool.ToolResult;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One turn's calls of the tools that the {@link ToolServer} offers. None outlasts the turn. */
final class ToolCalls implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(ToolCalls.class);
    private static final Duration REPORT_PATIENCE = Duration.ofSeconds(5);

    private final AgentTools tools;
    private final ReplyWriter writer;
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final Map<JsonNode, FutureTask<ToolResult>> running = new ConcurrentHashMap<>();
    private final Set<String> reportedIds = ConcurrentHashMap.newKeySet();

    ToolCalls(AgentTools tools, ReplyWriter writer) {
        this.tools = tools;
        this.writer = writer;
    }

    Map<String, OfferedTool> tools() {
        return tools.byName();
    }

    /** Blocks until the call has ended or is cancelled. */
    ToolResult call(JsonNode requestId, String name, String arguments) {
        FutureTask<ToolResult> call = new FutureTask<>(() -> make(name, arguments));
        running.put(requestId, call);
        try {
            threads.execute(call);
            return call.get();
        } catch (RejectedExecutionException closed) {
            return AgentTools.TURN_IS_OVER;
        } catch (ExecutionException | CancellationException | InterruptedException e) {
            if (e instanceof ExecutionException && !(e.getCause() instanceof InterruptedException)) {
                log.warn("A call of one of Laneway's tools failed", e.getCause());
            }
            return AgentTools.INTERRUPTED;
        } finally {
            running.remove(requestId);
        }
    }

    /** The agent has given up, so a question that is approved later must not set the tool going. */
    void cancel(JsonNode requestId) {
        FutureTask<ToolResult> call = running.get(requestId);
        if (call != null) {
            call.cancel(true);
        }
    }

    /** Notes the calls that codex-acp reports as going to Laneway's server. */
    void updated(JsonNode update) {
        if (update.at("/_meta/is_mcp_tool_call").asBoolean()
                && update.at("/rawInput/server").asText().equals(ToolServer.NAME)) {
            reportedIds.add(update.path("toolCallId").asText());
        }
    }

    /**
     * Whether a request for permission is about one of these tools. The protocol names no tool there, so this goes by what
     * codex-acp and Claude's agent write. A title alone proves nothing, since that of a command is the model's own text.
     */
    boolean isSubjectOf(JsonNode request) {
        JsonNode call = request.path("toolCall");
        if (request.at("/_meta/is_mcp_tool_approval").asBoolean()) {
            return reportedIds.contains(call.path("toolCallId").asText());
        }
        String title = call.path("title").asText();
        return call.path("kind").asText().equals("other")
                && tools().keySet().stream().anyMatch(name -> title.equals("mcp__" + ToolServer.NAME + "__" + name));
    }

    /** Interrupts the calls that are still running, and waits for them. */
    @Override
    public void close() {
        threads.shutdownNow();
        threads.close();
    }

    /**
     * A call and the session's updates come by different ways. Waiting for the session to report a call puts a file after
     * the text before it, and turns away an agent that sends one session's calls to another's address.
     */
    private ToolResult make(String name, String arguments) throws InterruptedException {
        if (!writer.awaitToolCall(REPORT_PATIENCE)) {
            log.warn("The ACP agent called a tool without reporting a tool call in that session, so it was refused");
            return ToolResult.error("The call was not made, because this session has reported no tool call.");
        }
        ToolResult result = tools.call(name, arguments);
        if (name.equals(SendFileTool.NAME) && !result.isError()) {
            writer.sentWithFile();
        }
        return result;
    }
}

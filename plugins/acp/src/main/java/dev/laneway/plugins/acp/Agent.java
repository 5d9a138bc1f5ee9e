package dev.laneway.plugins.acp;

import com.agentclientprotocol.sdk.spec.AcpSchema;
import com.agentclientprotocol.sdk.spec.AcpSchema.ClientCapabilities;
import com.agentclientprotocol.sdk.spec.AcpSchema.CloseSessionRequest;
import com.agentclientprotocol.sdk.spec.AcpSchema.InitializeRequest;
import com.agentclientprotocol.sdk.spec.AcpSchema.LoadSessionRequest;
import com.agentclientprotocol.sdk.spec.AcpSchema.McpServer;
import com.agentclientprotocol.sdk.spec.AcpSchema.NewSessionRequest;
import com.fasterxml.jackson.databind.JsonNode;
import dev.laneway.sdk.process.ChildProcess;
import dev.laneway.sdk.process.LineProtocol;
import dev.laneway.sdk.runtime.WorkspaceFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One initialized agent, and the sessions that it holds. It gets none of the protocol's file or terminal methods. */
final class Agent {
    static final int MAX_IDLE_SESSIONS = 32;

    private static final Logger log = LoggerFactory.getLogger(Agent.class);
    private static final int PROTOCOL_VERSION = 1;

    private final RpcClient connection;
    private final AcpSettings settings;
    private final JsonNode capabilities;
    private final String name;
    private final SequencedSet<String> idleSessions = new LinkedHashSet<>();
    private final Map<String, CompletableFuture<JsonNode>> reloading = new ConcurrentHashMap<>();

    private Agent(RpcClient connection, AcpSettings settings, JsonNode hello) {
        this.connection = connection;
        this.settings = settings;
        capabilities = hello.path("agentCapabilities");
        name = hello.at("/agentInfo/name").asText();
    }

    static Agent connect(ChildProcess child, AcpSettings settings, Duration requestTimeout)
            throws IOException, InterruptedException {
        RpcClient connection = new RpcClient(child, requestTimeout);
        JsonNode hello = LineProtocol.await(connection.request(
                AcpSchema.METHOD_INITIALIZE, new InitializeRequest(PROTOCOL_VERSION, new ClientCapabilities())));
        if (hello.path("protocolVersion").asInt() != PROTOCOL_VERSION) {
            throw new IOException("it does not speak version 1 of the Agent Client Protocol");
        }
        Agent agent = new Agent(connection, settings, hello);
        if (settings.offerTools() && !agent.getsTools()) {
            log.info(
                    "The ACP agent takes no MCP server over HTTP, so it can neither send files nor use plugins' tools");
        }
        return agent;
    }

    RpcClient connection() {
        return connection;
    }

    Permissions permissions() {
        return settings.permissions();
    }

    boolean isCodex() {
        return name.contains("codex");
    }

    Path workspace() {
        return settings.workspace();
    }

    WorkspaceFiles files() {
        return WorkspaceFiles.of(settings.workspace());
    }

    boolean getsTools() {
        return settings.offerTools() && capabilities.at("/mcpCapabilities/http").asBoolean();
    }

    boolean takesImages() {
        return capabilities.at("/promptCapabilities/image").asBoolean();
    }

    /** The caller {@linkplain #release releases} the session. */
    String newSession(List<McpServer> servers) throws IOException, InterruptedException {
        CompletableFuture<String> session = connection
                .request(
                        AcpSchema.METHOD_SESSION_NEW,
                        new NewSessionRequest(settings.workspace().toString(), servers))
                .thenApply(created -> created.path("sessionId").asText());
        try {
            return LineProtocol.await(session);
        } catch (InterruptedException e) {
            var unused = session.thenAccept(this::release);
            throw e;
        }
    }

    /** Makes an earlier session ready for a prompt, unless the agent cannot reload any. The caller then releases it. */
    boolean reopen(String sessionId, List<McpServer> servers) throws IOException, InterruptedException {
        synchronized (this) {
            if (idleSessions.remove(sessionId)) {
                return true;
            }
        }
        return reload(sessionId, servers);
    }

    /** False if the agent cannot reload sessions. */
    boolean reload(String sessionId, List<McpServer> servers) throws IOException, InterruptedException {
        Optional<String> method = reloadMethod();
        if (method.isEmpty()) {
            return false;
        }
        // A reload that an aborted run left behind is waited for, or its replay would pass for the next answer.
        CompletableFuture<JsonNode> reload = reloading.computeIfAbsent(
                sessionId,
                id -> connection.request(
                        method.get(),
                        new LoadSessionRequest(id, settings.workspace().toString(), servers)));
        try {
            LineProtocol.await(reload);
            reloading.remove(sessionId);
            return true;
        } catch (Refusal refusal) {
            reloading.remove(sessionId);
            throw refusal;
        }
    }

    /** Keeps the session open for its next turn. Past a limit the stalest is closed, if it can be reloaded later. */
    void release(String sessionId) {
        boolean canClose = reloadMethod().isPresent() && offers("close");
        synchronized (this) {
            idleSessions.add(sessionId);
            if (canClose && idleSessions.size() > MAX_IDLE_SESSIONS) {
                var unused = connection.request(
                        AcpSchema.METHOD_SESSION_CLOSE, new CloseSessionRequest(idleSessions.removeFirst()));
            }
        }
    }

    /**
     * Has the agent delete the session, or else close it, if it can do either. Waits for that, whatever comes of it.
     *
     * @return whether the agent says that it no longer has the session
     */
    boolean discard(String sessionId) throws InterruptedException {
        synchronized (this) {
            idleSessions.remove(sessionId);
        }
        Optional<String> way = Stream.of("delete", "close").filter(this::offers).findFirst();
        if (way.isPresent()) {
            try {
                LineProtocol.await(connection.request("session/" + way.get(), Map.of("sessionId", sessionId)));
                return way.get().equals("delete");
            } catch (IOException e) {
                if (e instanceof Refusal refusal && refusal.saysSessionIsGone()) {
                    return way.get().equals("delete");
                }
                log.warn("The ACP agent did not {} the session {}: {}", way.get(), sessionId, e.getMessage());
            }
        }
        return false;
    }

    /** Both take the same parameters, and resuming spares the replay of the whole history. */
    private Optional<String> reloadMethod() {
        if (offers("resume")) {
            return Optional.of(AcpSchema.METHOD_SESSION_RESUME);
        }
        return capabilities.path("loadSession").asBoolean()
                ? Optional.of(AcpSchema.METHOD_SESSION_LOAD)
                : Optional.empty();
    }

    private boolean offers(String sessionCapability) {
        return capabilities.path("sessionCapabilities").path(sessionCapability).isObject();
    }
}

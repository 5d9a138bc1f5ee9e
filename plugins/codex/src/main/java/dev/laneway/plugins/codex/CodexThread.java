package dev.laneway.plugins.codex;

import dev.laneway.plugins.codex.workspace.Workspace;
import dev.laneway.sdk.process.LineProtocol;
import dev.laneway.sdk.runtime.ConversationState;
import dev.laneway.sdk.runtime.Turn;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/** A conversation's thread, held for one run. */
final class CodexThread implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(CodexThread.class);
    private static final int HISTORY_PAGE = 100;

    private final AppServer server;
    private final RpcClient connection;
    private final ConversationState state;
    private final Path temporaryDirectory;
    private final String id;
    private final String model;
    private final BlockingQueue<Event> events = new LinkedBlockingQueue<>();

    private CodexThread(AppServer server, ConversationState state, Path temporaryDirectory, JsonNode opened) {
        this.server = server;
        this.state = state;
        this.temporaryDirectory = temporaryDirectory;
        connection = server.connection();
        id = opened.at("/thread/id").asString("");
        model = opened.path("model").asString("codex");
    }

    /** Resumes the conversation's thread, or starts one. Its events are collected from now on. */
    static CodexThread open(AppServer server, Turn turn, Workspace.Use workspace, DynamicTools tools)
            throws IOException, InterruptedException {
        JsonNode opened = new ThreadOpener(server, turn, workspace.access(), tools.specifications()).open();
        CodexThread thread = new CodexThread(server, turn.state(), workspace.temporaryDirectory(), opened);
        try {
            server.policy().requireApplied(opened);
        } catch (IOException e) {
            thread.close();
            throw e;
        }
        server.listen(thread.id, thread.events::add);
        return thread;
    }

    String model() {
        return model;
    }

    Path temporaryDirectory() {
        return temporaryDirectory;
    }

    BlockingQueue<Event> events() {
        return events;
    }

    RpcClient connection() {
        return connection;
    }

    /** Sends a request about this thread. Never blocks. */
    CompletableFuture<JsonNode> send(String method, Map<String, ?> parameters) {
        Map<String, Object> addressed = new HashMap<>(parameters);
        addressed.put("threadId", id);
        return connection.send(method, addressed);
    }

    /** From now on, losing this thread loses something. */
    void markHistory() {
        state.put(ThreadOpener.HAS_HISTORY_KEY, "true");
    }

    /** Those of the client ids that the thread's history holds. */
    Set<String> recorded(Set<String> clientIds) throws IOException, InterruptedException {
        Set<String> found = new HashSet<>();
        Map<String, Object> page = new HashMap<>(Map.of("limit", HISTORY_PAGE, "sortDirection", "desc"));
        while (found.size() < clientIds.size()) {
            JsonNode items;
            try {
                items = LineProtocol.await(send("thread/items/list", page));
            } catch (Refusal refusal) {
                if (refusal.detail().contains("not materialized")) {
                    break;
                }
                log.warn("Codex refused to list a thread's history: {}", refusal.detail());
                throw refusal;
            }
            items.path("data")
                    .valueStream()
                    .map(entry -> entry.at("/item/clientId").asString(""))
                    .filter(clientIds::contains)
                    .forEach(found::add);
            if (!items.hasNonNull("nextCursor")) {
                break;
            }
            page.put("cursor", items.path("nextCursor"));
        }
        return found;
    }

    @Override
    public void close() {
        server.release(id);
        connection.awaitEndIfLost();
    }
}

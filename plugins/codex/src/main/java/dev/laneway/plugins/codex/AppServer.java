package dev.laneway.plugins.codex;

import dev.laneway.sdk.process.ChildProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/** One initialized app-server, which every conversation shares. */
final class AppServer {
    private static final Logger log = LoggerFactory.getLogger(AppServer.class);

    private final RpcClient connection;
    private final ThreadPolicy policy;
    private final Map<String, Consumer<Event>> listeners;

    private AppServer(RpcClient connection, ThreadPolicy policy, Map<String, Consumer<Event>> listeners) {
        this.connection = connection;
        this.policy = policy;
        this.listeners = listeners;
    }

    static AppServer connect(ChildProcess child, CodexSettings settings, Duration requestTimeout)
            throws IOException, InterruptedException {
        Map<String, Consumer<Event>> listeners = new ConcurrentHashMap<>();
        RpcClient connection = RpcClient.open(child, requestTimeout, event -> {
            Consumer<Event> listener =
                    listeners.get(event.parameters().path("threadId").asString(""));
            if (listener != null) {
                listener.accept(event);
            } else if (event instanceof Event.ToolCalled call) {
                DynamicTools.refuse(call);
            } else if (event instanceof Event.ApprovalAsked request) {
                ApprovalRequests.decline(request);
            } else if (event instanceof Event.Notified(String method, JsonNode parameters)
                    && method.equals("configWarning")) {
                log.warn(
                        "Codex warns: {}",
                        child.redact(parameters.path("summary").asString("")));
            }
        });
        connection.onLoss(cause -> listeners.values().forEach(listener -> listener.accept(new Event.Failed(cause))));
        try {
            shakeHands(connection, settings.home());
        } catch (Refusal refusal) {
            log.warn("Codex refused the handshake: {}", refusal.detail());
            throw refusal;
        }
        ProcessHandle process = ProcessHandle.of(child.pid()).orElseThrow(() -> new IOException("its process ended"));
        return new AppServer(connection, new ThreadPolicy(settings, process), listeners);
    }

    RpcClient connection() {
        return connection;
    }

    ThreadPolicy policy() {
        return policy;
    }

    /** Passes on a thread's notifications and requests, and the loss of the child. The listener must not block. */
    void listen(String threadId, Consumer<Event> listener) {
        listeners.put(threadId, listener);
    }

    /** Lets Codex unload the thread, so that an idle conversation costs it nothing. */
    void release(String threadId) {
        listeners.remove(threadId);
        var unused = connection.send("thread/unsubscribe", Map.of("threadId", threadId));
    }

    /** Deletes a thread's file and its rows in Codex's databases. One that is gone already is no failure. */
    void delete(String threadId) throws IOException, InterruptedException {
        try {
            connection.call("thread/delete", Map.of("threadId", threadId));
        } catch (Refusal refusal) {
            if (!refusal.saysThreadIsGone()) {
                log.warn("Codex refused to delete the thread {}: {}", threadId, refusal.detail());
                throw refusal;
            }
        }
    }

    private static void shakeHands(RpcClient connection, Path home) throws IOException, InterruptedException {
        // Permission profiles, dynamic tools and ending a thread's commands are all experimental.
        connection.call(
                "initialize",
                Map.of(
                        "clientInfo", Map.of("name", "laneway", "version", "1"),
                        "capabilities", Map.of("experimentalApi", true)));
        connection.announce("initialized");
        JsonNode login = connection.call("account/read", Map.of());
        if (login.path("requiresOpenaiAuth").asBoolean(false) && !login.hasNonNull("account")) {
            throw new NotLoggedIn(home);
        }
    }
}

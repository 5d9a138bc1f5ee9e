package dev.laneway.plugins.acp;

import com.agentclientprotocol.sdk.json.TypeRef;
import com.agentclientprotocol.sdk.spec.AcpClientSession;
import com.agentclientprotocol.sdk.spec.AcpSchema;
import com.agentclientprotocol.sdk.spec.AcpSchema.CancelNotification;
import com.agentclientprotocol.sdk.spec.AcpSchema.PermissionCancelled;
import com.agentclientprotocol.sdk.spec.AcpSchema.RequestPermissionOutcome;
import com.agentclientprotocol.sdk.spec.AcpSchema.RequestPermissionResponse;
import com.fasterxml.jackson.databind.JsonNode;
import dev.laneway.sdk.process.ChildProcess;
import dev.laneway.sdk.process.LineProtocol;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import reactor.core.publisher.Mono;

/**
 * Requests to one agent, through the ACP SDK's session. What the agent sends stays a JSON tree: the SDK's types fail on
 * any kind of update that is newer than they are.
 */
final class RpcClient {
    private static final TypeRef<JsonNode> TREE = new TypeRef<>() {};

    /** The SDK has one time-out for all requests, and a prompt lasts as long as its turn. */
    private static final Duration NO_TIMEOUT = Duration.ofDays(3650);

    private static final Duration CANCEL_INTERVAL = Duration.ofMillis(250);

    private final ChildProcess child;
    private final LineProtocol lines;
    private final AcpClientSession session;
    private final Duration timeout;
    private final Map<String, Listener> listeners = new ConcurrentHashMap<>();

    RpcClient(ChildProcess child, Duration timeout) {
        this.child = child;
        this.timeout = timeout;
        ChildTransport transport = new ChildTransport(child);
        lines = transport.lines();
        AcpClientSession.RequestHandler<RequestPermissionResponse> permissions =
                request -> Mono.fromFuture(decide((JsonNode) request)).map(RequestPermissionResponse::new);
        session = new AcpClientSession(
                NO_TIMEOUT,
                transport,
                Map.of(AcpSchema.METHOD_SESSION_REQUEST_PERMISSION, permissions),
                Map.of(AcpSchema.METHOD_SESSION_UPDATE, update -> Mono.fromRunnable(() -> pass((JsonNode) update))),
                Function.identity());
        lines.onLoss(loss -> session.close());
    }

    /** Never blocks, and has no time limit. The result fails with a {@link Refusal}, or with why the child is gone. */
    CompletableFuture<JsonNode> send(String method, Object request) {
        return session.sendRequest(method, request, TREE)
                .onErrorMap(failure -> failure instanceof AcpClientSession.AcpError error
                        ? new Refusal(method, error.getCode(), error.getError().message())
                        : lines.loss().orElseGet(() -> new IOException("a request could not be sent", failure)))
                .toFuture();
    }

    /** As {@link #send}, but an agent that does not answer in time is given up, whether or not anybody still waits. */
    CompletableFuture<JsonNode> request(String method, Object request) {
        CompletableFuture<JsonNode> result = send(method, request);
        lines.requireWithin(timeout, result);
        return result;
    }

    /**
     * Waits until the prompt has returned, or gives the agent up. A cancellation has no answer, and an agent can miss
     * one that comes before its turn has begun. So it repeats.
     */
    void cancel(String sessionId, CompletableFuture<JsonNode> prompt, Duration patience) {
        long deadline = System.nanoTime() + patience.toNanos();
        while (!prompt.isDone()) {
            if (System.nanoTime() - deadline >= 0) {
                abandon("it was restarted, because it did not stop a turn");
                return;
            }
            session.sendNotification(AcpSchema.METHOD_SESSION_CANCEL, new CancelNotification(sessionId))
                    .onErrorComplete()
                    .subscribe();
            prompt.handle((result, failure) -> true)
                    .completeOnTimeout(false, CANCEL_INTERVAL.toMillis(), TimeUnit.MILLISECONDS)
                    .join();
        }
    }

    String redact(String text) {
        return child.redact(text);
    }

    void abandon(String reason) {
        lines.abandon(reason);
    }

    /** A session without a listener gets no permission, and its updates, such as a replayed history, are dropped. */
    void listen(String sessionId, Listener listener) {
        listeners.put(sessionId, listener);
    }

    void stopListening(String sessionId) {
        listeners.remove(sessionId);
    }

    private void pass(JsonNode notification) {
        listenerOf(notification).ifPresent(listener -> listener.updated(notification.path("update")));
    }

    private CompletableFuture<RequestPermissionOutcome> decide(JsonNode request) {
        return listenerOf(request)
                .map(listener -> listener.decide(request))
                .orElseGet(() -> CompletableFuture.completedFuture(new PermissionCancelled()));
    }

    private Optional<Listener> listenerOf(JsonNode parameters) {
        return Optional.ofNullable(listeners.get(parameters.path("sessionId").asText()));
    }

    /** Called by the one reading thread, which it must not block. */
    interface Listener {
        void updated(JsonNode update);

        CompletableFuture<RequestPermissionOutcome> decide(JsonNode request);
    }
}

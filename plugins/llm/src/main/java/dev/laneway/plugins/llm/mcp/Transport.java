package dev.laneway.plugins.llm.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import dev.laneway.plugins.llm.json.Json;
import dev.laneway.plugins.llm.mcp.McpFailure.Kind;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCMessage;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCNotification;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse.JSONRPCError;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import io.modelcontextprotocol.modern.client.transport.McpClientTransport;
import io.modelcontextprotocol.modern.client.transport.McpTransportRequest;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.FluxSink;
import reactor.core.publisher.Mono;

/**
 * Pairs requests with their responses, in any revision of the protocol. Every request ends: by its response, by a
 * {@link McpFailure} or by its cancellation. The SDK's transports for the older revisions do not promise that: they
 * leave a request waiting when the server dies or its stream ends.
 */
abstract class Transport implements McpClientTransport {
    private final Map<String, Exchange> open = new ConcurrentHashMap<>();
    private final AtomicLong lastId = new AtomicLong();
    private final AtomicLong signsOfLife = new AtomicLong();
    private @Nullable String ending;
    private volatile Runnable toolsChanged = () -> {};

    /** How a request ended. */
    enum Outcome {
        ANSWERED,
        FAILED,
        CANCELLED
    }

    /** Sends the request without blocking. What comes back goes to {@link #received} or {@link #fail}. */
    abstract void transmit(McpTransportRequest request, CompletableFuture<Outcome> outcome);

    /** Sends what has no response, without blocking. Completes once later messages cannot overtake it. */
    abstract CompletableFuture<?> send(JSONRPCMessage message);

    /** The server has accepted {@code initialize} with this version. */
    void agreeOn(String version) {}

    /** Begins to hear what a server that was initialized says outside any request. */
    void listen() {}

    /** Frees what it holds, without blocking. Called once. */
    abstract void release();

    /** Whether the operating system has stopped the server, as SIGSTOP does. */
    abstract boolean isStopped();

    /** Whether {@link #isStopped} can tell a frozen server from one that is too busy to answer. */
    abstract boolean isLocal();

    /** An error's text, made fit for the log. */
    abstract String redactError(String text);

    /** What a tool gave or says about itself, made fit for the model. */
    abstract String redactOutput(String text);

    /**
     * Emits the progress notices of all requests, and then this one's response. The SDK's time-out for the request is
     * not applied, because a tool may take as long as it needs.
     */
    @Override
    public final Flux<JSONRPCMessage> exchange(McpTransportRequest request) {
        return Flux.create(sink -> {
            Exchange exchange = new Exchange(request.message().id(), sink, new CompletableFuture<>());
            String id = exchange.id().toString();
            open.put(id, exchange);
            String ended = ending();
            if (ended != null) {
                fail(id, new McpFailure(Kind.NOT_DELIVERED, ended));
                return;
            }
            transmit(request, exchange.outcome());
            sink.onCancel(() -> take(id, Outcome.CANCELLED));
        });
    }

    /** The SDK's client numbers its requests, so these ids begin with a letter. */
    final McpTransportRequest.Builder request(String method, Map<String, ?> params, String version) {
        return McpTransportRequest.builder(new JSONRPCRequest(method, "r" + lastId.incrementAndGet(), params), version);
    }

    static Mono<JsonNode> resultOf(Flux<JSONRPCMessage> exchange) {
        return exchange.ofType(JSONRPCResponse.class)
                .next()
                .flatMap(response -> response.error() == null
                        ? Mono.just(Messages.JSON.<JsonNode>valueToTree(response.result()))
                        : Mono.error(
                                new McpFailure(Kind.REFUSED, response.error().message())));
    }

    final void onToolsChanged(Runnable listener) {
        toolsChanged = listener;
    }

    /** Grows whenever the server is heard from. */
    final long signsOfLife() {
        return signsOfLife.get();
    }

    final boolean isOpen() {
        return ending() == null;
    }

    /** Fails the open requests and all later ones with the clause. Never blocks. */
    final void end(String reason) {
        // Released before anybody can learn of the end, so that whoever does gets a fresh server.
        synchronized (this) {
            if (ending != null) {
                return;
            }
            ending = reason;
            release();
        }
        open.keySet().forEach(id -> fail(id, new McpFailure(Kind.LOST, reason)));
    }

    final void heard() {
        signsOfLife.incrementAndGet();
    }

    /** Takes a message or a batch of them. Anything else, such as a banner, is ignored. */
    final void received(JsonNode message) {
        JsonNode id = message.path("id");
        if (message.isArray()) {
            message.forEach(this::received);
        } else if (!message.has("method")) {
            respond(id.asText(), message);
        } else if (id.isTextual() || id.isIntegralNumber()) {
            var unused = send(answer(
                    id.isTextual() ? id.asText() : id.asLong(),
                    message.path("method").asText()));
        } else {
            notice(message.path("method").asText(), message.path("params"));
        }
    }

    final void respond(Object id, JsonNode response) {
        JsonNode error = response.path("error");
        if (response.hasNonNull("error")) {
            String text = redactError(error.path("message").asText(error.toString()));
            settle(id, new JSONRPCError(error.path("code").asInt(), text), null);
        } else if (response.path("result").isObject()) {
            settle(id, null, Json.toMap(response.path("result")));
        } else if (response.has("result") || response.has("jsonrpc")) {
            fail(id, new McpFailure(Kind.LOST, "its answer held neither a result nor an error"));
        }
    }

    final void fail(Object id, McpFailure failure) {
        Exchange exchange = take(id, Outcome.FAILED);
        if (exchange != null) {
            exchange.sink().error(failure);
        }
    }

    /** Only a call is worth cancelling, and {@code initialize} must never be. */
    final void cancelOnServer(McpTransportRequest request) {
        if (request.method().equals(McpSchema.METHOD_TOOLS_CALL)) {
            var unused = send(new JSONRPCNotification(
                    "notifications/cancelled",
                    Map.of("requestId", request.message().id())));
        }
    }

    private synchronized @Nullable String ending() {
        return ending;
    }

    private void settle(Object id, @Nullable JSONRPCError error, @Nullable Object result) {
        Exchange exchange = take(id, Outcome.ANSWERED);
        if (exchange != null) {
            exchange.sink()
                    .next(
                            error == null
                                    ? JSONRPCResponse.result(exchange.id(), result)
                                    : JSONRPCResponse.error(exchange.id(), error))
                    .complete();
        }
    }

    private @Nullable Exchange take(Object id, Outcome outcome) {
        Exchange exchange = open.remove(id.toString());
        if (exchange != null) {
            exchange.outcome().complete(outcome);
        }
        return exchange;
    }

    private void notice(String method, JsonNode params) {
        switch (method) {
            case McpSchema.METHOD_NOTIFICATION_PROGRESS -> {
                if (params.isObject()) {
                    var notice = new JSONRPCNotification(method, Json.toMap(params));
                    open.values().forEach(exchange -> exchange.sink().next(notice));
                }
            }
            // The tools may have changed before the subscription began.
            case McpSchema.METHOD_NOTIFICATION_TOOLS_LIST_CHANGED, "notifications/subscriptions/acknowledged" ->
                toolsChanged.run();
            default -> {}
        }
    }

    /** The gateway declares no capability, but a server that asks all the same must not be left waiting. */
    private static JSONRPCResponse answer(Object id, String method) {
        return switch (method) {
            case McpSchema.METHOD_PING -> JSONRPCResponse.result(id, Map.of());
            case McpSchema.METHOD_ELICITATION_CREATE -> JSONRPCResponse.result(id, Map.of("action", "decline"));
            default -> JSONRPCResponse.error(id, new JSONRPCError(ErrorCodes.METHOD_NOT_FOUND, "Method not found"));
        };
    }

    private record Exchange(Object id, FluxSink<JSONRPCMessage> sink, CompletableFuture<Outcome> outcome) {}
}

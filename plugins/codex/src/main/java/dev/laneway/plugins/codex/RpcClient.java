package dev.laneway.plugins.codex;

import dev.laneway.sdk.process.ChildProcess;
import dev.laneway.sdk.process.LineProtocol;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * JSON-RPC with one child. Requests leave in the order in which they were made. Codex drops requests without a word
 * when it has too many, so only a few are in flight. One that goes unanswered has an unknown outcome, which only a
 * fresh process can settle: it ends the child.
 */
final class RpcClient {
    static final int MAX_IN_FLIGHT = 32;

    /** A line may hold the images of many messages. */
    private static final int MAX_LINE_MEBIBYTES = 256;

    private final ChildProcess child;
    private final Duration timeout;
    private final Receiver receiver;
    private final LineProtocol lines;
    private final Deque<Request> waiting = new ArrayDeque<>();
    private final Map<Long, Request> inFlight = new HashMap<>();
    private long lastId;

    private RpcClient(ChildProcess child, Duration timeout, Receiver receiver) {
        this.child = child;
        this.timeout = timeout;
        this.receiver = receiver;
        lines = new LineProtocol("Codex", child, MAX_LINE_MEBIBYTES);
    }

    static RpcClient open(ChildProcess child, Duration timeout, Receiver receiver) {
        RpcClient connection = new RpcClient(child, timeout, receiver);
        connection.onLoss(connection::failUnanswered);
        connection.lines.read(connection::receive);
        return connection;
    }

    /** Never blocks. The result fails with an {@link IOException}: a {@link Refusal}, or why the child is gone. */
    synchronized CompletableFuture<JsonNode> send(String method, Map<String, ?> parameters) {
        Optional<IOException> loss = lines.loss();
        if (loss.isPresent()) {
            return CompletableFuture.failedFuture(loss.get());
        }
        Request request = new Request(++lastId, method, parameters, new CompletableFuture<>());
        waiting.add(request);
        sendWaiting();
        return request.result();
    }

    JsonNode call(String method, Map<String, ?> parameters) throws IOException, InterruptedException {
        return LineProtocol.await(send(method, parameters));
    }

    void announce(String method) {
        write(Map.of("method", method));
    }

    /** Runs the action once the child is gone or given up. */
    void onLoss(Consumer<IOException> action) {
        lines.onLoss(action);
    }

    String redact(String text) {
        return child.redact(text);
    }

    /** Ends the child. Everybody who waits for it gets the first reason given. */
    void abandon(String reason) {
        lines.abandon(reason);
    }

    /** If the child is gone or given up, waits until its commands are gone too. */
    void awaitEndIfLost() {
        if (lines.loss().isPresent()) {
            child.close();
        }
    }

    private synchronized void failUnanswered(IOException loss) {
        List<Request> unanswered = new ArrayList<>(inFlight.values());
        unanswered.addAll(waiting);
        inFlight.clear();
        waiting.clear();
        unanswered.forEach(request -> request.result().completeExceptionally(loss));
    }

    private synchronized void sendWaiting() {
        while (inFlight.size() < MAX_IN_FLIGHT && !waiting.isEmpty()) {
            Request request = waiting.remove();
            inFlight.put(request.id(), request);
            write(Map.of("id", request.id(), "method", request.method(), "params", request.parameters()));
            lines.requireWithin(timeout, request.result());
        }
    }

    private void write(Map<String, ?> message) {
        child.sendLine(JsonMapper.shared().writeValueAsString(message));
    }

    /** Each side numbers its own requests, so only the method tells a request from an answer. */
    private boolean receive(String line) {
        JsonNode message;
        try {
            message = JsonMapper.shared().readTree(line);
        } catch (JacksonException notJson) {
            return false;
        }
        if (!(message.has("method") || message.has("id"))) {
            return false;
        }
        String method = message.path("method").asString("");
        Consumer<Map<String, ?>> answer = result -> write(Map.of("id", message.path("id"), "result", result));
        if (method.isEmpty()) {
            settle(message);
        } else if (method.equals(DynamicTools.CALL_METHOD)) {
            receiver.receive(new Event.ToolCalled(message.path("params"), answer));
        } else if (ApprovalRequests.METHODS.contains(method)) {
            receiver.receive(new Event.ApprovalAsked(method, message.path("params"), answer));
        } else if (message.has("id")) {
            write(ServerRequests.answer(message.path("id"), method));
        } else {
            receiver.receive(new Event.Notified(method, message.path("params")));
        }
        return true;
    }

    private synchronized void settle(JsonNode answer) {
        Request request = inFlight.remove(answer.path("id").asLong(-1));
        if (request == null) {
            return;
        }
        sendWaiting();
        if (answer.hasNonNull("error")) {
            request.result().completeExceptionally(new Refusal(request.method(), answer.path("error"), this::redact));
        } else {
            request.result().complete(answer.path("result"));
        }
    }

    /** Called by the one reading thread, which it must not block. */
    @FunctionalInterface
    interface Receiver {
        void receive(Event.FromCodex event);
    }

    private record Request(long id, String method, Map<String, ?> parameters, CompletableFuture<JsonNode> result) {}
}

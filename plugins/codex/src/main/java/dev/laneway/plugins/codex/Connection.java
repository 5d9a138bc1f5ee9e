package dev.laneway.plugins.codex;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laneway.sdk.process.ChildProcess;
import java.io.IOException;
import java.io.InputStreamReader;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.UnexpectedEndOfInputException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.MappingIterator;
import tools.jackson.databind.json.JsonMapper;

/**
 * JSON-RPC with one child. Requests leave in the order in which they were made. Codex drops requests without a word
 * when it has too many, so only a few are in flight. One that goes unanswered has an unknown outcome, which only a
 * fresh process can settle: it ends the child.
 */
final class Connection {
    static final int MAX_IN_FLIGHT = 32;

    private static final Logger log = LoggerFactory.getLogger(Connection.class);

    private final ChildProcess child;
    private final Duration timeout;
    private final BiConsumer<String, JsonNode> notifications;
    private final CompletableFuture<IOException> loss = new CompletableFuture<>();
    private final Deque<Request> waiting = new ArrayDeque<>();
    private final Map<Long, Request> inFlight = new HashMap<>();
    private long lastId;

    private Connection(ChildProcess child, Duration timeout, BiConsumer<String, JsonNode> notifications) {
        this.child = child;
        this.timeout = timeout;
        this.notifications = notifications;
    }

    /** Notifications are passed on by the one reading thread, which they must not block. */
    static Connection open(ChildProcess child, Duration timeout, BiConsumer<String, JsonNode> notifications) {
        Connection connection = new Connection(child, timeout, notifications);
        Thread.ofPlatform().daemon().name("codex-stdout").start(connection::read);
        return connection;
    }

    /** Never blocks. The result fails with an {@link IOException}: a {@link Refusal}, or why the child is gone. */
    synchronized CompletableFuture<JsonNode> send(String method, Map<String, ?> parameters) {
        if (loss.isDone()) {
            return CompletableFuture.failedFuture(loss.join());
        }
        Request request = new Request(++lastId, method, parameters, new CompletableFuture<>());
        waiting.add(request);
        sendWaiting();
        return request.result();
    }

    JsonNode call(String method, Map<String, ?> parameters) throws IOException, InterruptedException {
        return await(send(method, parameters));
    }

    static JsonNode await(CompletableFuture<JsonNode> result) throws IOException, InterruptedException {
        try {
            return result.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
        }
    }

    void announce(String method) {
        write(Map.of("method", method));
    }

    /** Runs the action once the child is gone or given up. */
    void onLoss(Consumer<IOException> action) {
        var unused = loss.thenAccept(action);
    }

    String redact(String text) {
        return child.redact(text);
    }

    /** Ends the child. Everybody who waits for it gets the first reason given. */
    synchronized void abandon(String reason) {
        child.end();
        loss.complete(new IOException(reason));
        List<Request> unanswered = new ArrayList<>(inFlight.values());
        unanswered.addAll(waiting);
        inFlight.clear();
        waiting.clear();
        unanswered.forEach(request -> request.result().completeExceptionally(loss.join()));
    }

    /** If the child is gone or given up, waits until its commands are gone too. */
    void awaitEndIfLost() {
        if (loss.isDone()) {
            child.close();
        }
    }

    private synchronized void sendWaiting() {
        while (inFlight.size() < MAX_IN_FLIGHT && !waiting.isEmpty()) {
            Request request = waiting.remove();
            inFlight.put(request.id(), request);
            write(Map.of("id", request.id(), "method", request.method(), "params", request.parameters()));
            var unused = request.result()
                    .copy()
                    .orTimeout(timeout.toMillis(), TimeUnit.MILLISECONDS)
                    .whenComplete((result, failure) -> {
                        if (failure instanceof TimeoutException) {
                            abandon("it stopped answering");
                        }
                    });
        }
    }

    private void write(Map<String, ?> message) {
        child.sendLine(JsonMapper.shared().writeValueAsString(message));
    }

    private void read() {
        String reason = "it printed something that is not its protocol";
        try (MappingIterator<JsonNode> messages = JsonMapper.shared()
                .readerFor(JsonNode.class)
                .readValues(new InputStreamReader(child.output(), UTF_8))) {
            while (messages.hasNextValue()) {
                if (!receive(messages.nextValue())) {
                    return;
                }
            }
            reason = "its process ended";
        } catch (JacksonIOException | UnexpectedEndOfInputException e) {
            reason = "its process ended";
        } catch (JacksonException e) {
            log.warn("Codex printed something that is not JSON: {}", redact(e.getOriginalMessage()));
        } finally {
            abandon(reason);
        }
    }

    /** Each side numbers its own requests, so only the method tells a request from an answer. */
    private boolean receive(@Nullable JsonNode message) {
        if (message == null || !(message.has("method") || message.has("id"))) {
            return false;
        }
        String method = message.path("method").asString("");
        if (method.isEmpty()) {
            settle(message);
        } else if (message.has("id")) {
            write(ServerRequests.answer(message.path("id"), method));
        } else {
            notifications.accept(method, message.path("params"));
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

    private record Request(long id, String method, Map<String, ?> parameters, CompletableFuture<JsonNode> result) {}
}

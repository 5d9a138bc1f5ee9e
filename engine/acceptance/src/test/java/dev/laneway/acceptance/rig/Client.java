package dev.laneway.acceptance.rig;

import static dev.laneway.acceptance.rig.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.gateway.protocol.Endpoint;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A client of the gateway protocol that shares no code with the program's own, and keeps every event. */
public final class Client {
    private static final HttpClient HTTP = HttpClient.newHttpClient();

    private final Map<String, CompletableFuture<JsonNode>> responses = new ConcurrentHashMap<>();
    private final Queue<JsonNode> events = new ConcurrentLinkedQueue<>();
    private final CompletableFuture<Integer> closed = new CompletableFuture<>();
    private final Consumer<JsonNode> listener;
    private final WebSocket socket;
    private final JsonNode hello;
    private int requests;

    Client(Endpoint endpoint) {
        this(endpoint, null);
    }

    /** @param listener gets each event's frame, which is then not kept */
    Client(Endpoint endpoint, @Nullable Consumer<JsonNode> listener) {
        this.listener = listener == null ? events::add : listener;
        socket = HTTP.newWebSocketBuilder()
                .buildAsync(endpoint.url(), new Reader())
                .join();
        hello = call("connect", Map.of("minProtocol", 4, "maxProtocol", 4, "auth", Map.of("token", endpoint.token())));
    }

    /** The methods that the gateway says it has. */
    public List<String> methods() {
        return hello.at("/features/methods")
                .valueStream()
                .map(JsonNode::asString)
                .sorted()
                .toList();
    }

    /** Gives the whole response frame, or fails if the connection ends first. */
    public CompletableFuture<JsonNode> request(String method, Map<String, ?> parameters) {
        return request(method, JsonMapper.shared().writeValueAsString(parameters));
    }

    /** As {@link #request(String, Map)}, with parameters that go into the frame as they are, JSON or not. */
    public synchronized CompletableFuture<JsonNode> request(String method, String parameters) {
        String id = Integer.toString(++requests);
        CompletableFuture<JsonNode> response = new CompletableFuture<>();
        responses.put(id, response);
        String frame =
                "{\"type\":\"req\",\"id\":\"%s\",\"method\":\"%s\",\"params\":%s}".formatted(id, method, parameters);
        socket.sendText(frame, true).join();
        return response.orTimeout(Patience.LIMIT.toSeconds(), TimeUnit.SECONDS);
    }

    /** Gives the payload of a request that must succeed. */
    public JsonNode call(String method, Map<String, ?> parameters) {
        JsonNode response = request(method, parameters).join();
        assertThat(response.path("ok").asBoolean()).as(response::toString).isTrue();
        return response.path("payload");
    }

    /** Asks for no more events, which would repeat every text that it sends. */
    public Client withoutEvents() {
        call("sessions.subscribe", Map.of("sessionKeys", List.of()));
        return this;
    }

    /** The parameters of {@code chat.send}. */
    public static Map<String, Object> message(String session, String id, String text) {
        return new HashMap<>(Map.of("sessionKey", session, "idempotencyKey", id, "message", text));
    }

    /** Sends a message whose id is its text, and waits until it is acknowledged. */
    public void send(String session, String text) {
        call("chat.send", message(session, text, text));
    }

    /** The payloads of the events with this name so far. */
    public List<JsonNode> events(String name) {
        return events.stream()
                .filter(event -> event.path("event").asString().equals(name))
                .map(event -> event.path("payload"))
                .toList();
    }

    /** A session's history entries of one kind, such as "message" or "answer". */
    public List<JsonNode> history(String session, String kind) {
        JsonNode history = call("chat.history", Map.of("sessionKey", session, "limit", 1000));
        assertThat(history.path("hasMore").asBoolean()).isFalse();
        return history.path("messages")
                .valueStream()
                .filter(entry -> entry.path("kind").asString().equals(kind))
                .toList();
    }

    public List<String> answers(String session) {
        return history(session, "answer").stream()
                .map(entry -> entry.at("/content/0/text").asString())
                .toList();
    }

    /** Waits until nothing waits or runs, and every reply is delivered or set aside. */
    public void awaitIdle() {
        eventually(
                () -> assertThat(call("queue.list", Map.of()).path("sessions")).isEmpty());
        eventually(() -> assertThat(call("outbox.list", Map.of("limit", 1000)).path("replies"))
                .allMatch(reply -> reply.path("undelivered").asBoolean()));
    }

    /** Waits until the connection has ended, and so until every frame that it brought has been read. Gives its status. */
    public int awaitClose() {
        return closed.orTimeout(Patience.LIMIT.toSeconds(), TimeUnit.SECONDS).join();
    }

    public void hangUp() {
        socket.abort();
    }

    /** Completes once the connection has ended. */
    public CompletableFuture<Integer> onClose() {
        return closed.copy();
    }

    private final class Reader implements WebSocket.Listener {
        private final StringBuilder text = new StringBuilder();

        @Override
        public CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
            text.append(part);
            if (last) {
                JsonNode frame = JsonMapper.shared().readTree(text.toString());
                text.setLength(0);
                if (frame.has("event")) {
                    listener.accept(frame);
                } else {
                    responses.remove(frame.path("id").asString()).complete(frame);
                }
            }
            from.request(1);
            return null;
        }

        @Override
        public CompletionStage<?> onClose(WebSocket from, int status, String reason) {
            end(status, new IOException("The gateway closed the connection with " + status + " " + reason));
            return null;
        }

        @Override
        public void onError(WebSocket from, Throwable error) {
            end(1006, error);
        }

        private void end(int status, Throwable why) {
            responses.values().forEach(response -> response.completeExceptionally(why));
            closed.complete(status);
        }
    }
}

package dev.laneway.benchmarks.gateway;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.javalin.Javalin;
import io.javalin.websocket.WsContext;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.jetty.websocket.api.Callback;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;

/**
 * The limit for a gateway on Laneway's server, HTTP client and JSON library: it passes each message to the model with its
 * session's history, and the answer back. It has no queue and no disk, and checks nothing.
 */
public final class BareRelay {
    private static final JsonMapper JSON = new JsonMapper();

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .executor(Runnable::run)
            .build();
    private final Map<String, ArrayNode> histories = new ConcurrentHashMap<>();
    private final URI model;

    private BareRelay(String baseUrl) {
        model = URI.create(baseUrl + "/chat/completions");
    }

    /** Takes the port and the model's base URL. */
    public static void main(String[] arguments) {
        BareRelay relay = new BareRelay(arguments[1]);
        Javalin.create(config -> config.routes.ws("/", socket -> {
                    socket.onConnect(client -> {
                        client.session.setIdleTimeout(Duration.ZERO);
                        send(client, Map.of("type", "event", "event", "connect.challenge"));
                    });
                    socket.onMessage(client -> relay.take(client, JSON.readTree(client.message())));
                }))
                .start("127.0.0.1", Integer.parseInt(arguments[0]));
    }

    private void take(WsContext client, JsonNode request) {
        send(client, Map.of("type", "res", "id", request.path("id"), "ok", true));
        if (request.path("method").asString().equals("chat.send")) {
            Thread.startVirtualThread(() -> answer(client, request.path("params")));
        }
    }

    private void answer(WsContext client, JsonNode message) {
        ArrayNode history = histories.computeIfAbsent(
                message.path("sessionKey").asString(),
                key -> add(JSON.createArrayNode(), "system", Contender.SYSTEM_PROMPT));
        try {
            String answer = ask(add(history, "user", message.path("message").asString()));
            add(history, "assistant", answer);
            Map<String, Object> payload =
                    Map.of("runId", message.path("idempotencyKey"), "state", "final", "message", answer);
            send(client, Map.of("type", "event", "event", "chat", "payload", payload));
        } catch (IOException | InterruptedException e) {
            client.closeSession(1011, e.toString());
        }
    }

    private String ask(ArrayNode messages) throws IOException, InterruptedException {
        byte[] body = JSON.writeValueAsBytes(Map.of("model", "echo", "stream", true, "messages", messages));
        HttpRequest request = HttpRequest.newBuilder(model)
                .POST(BodyPublishers.ofByteArray(body))
                .build();
        StringBuilder answer = new StringBuilder();
        http.send(request, BodyHandlers.ofString())
                .body()
                .lines()
                .filter(line -> line.startsWith("data: {"))
                .forEach(line -> answer.append(JSON.readTree(line.substring("data: ".length()))
                        .at("/choices/0/delta/content")
                        .asString("")));
        return answer.toString();
    }

    @CanIgnoreReturnValue
    private static ArrayNode add(ArrayNode history, String role, String text) {
        history.addObject().put("role", role).put("content", text);
        return history;
    }

    private static void send(WsContext client, Map<String, Object> frame) {
        client.session.sendText(JSON.writeValueAsString(frame), Callback.NOOP);
    }
}

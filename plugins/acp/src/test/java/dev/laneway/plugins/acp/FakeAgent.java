package dev.laneway.plugins.acp;

import dev.laneway.plugins.fixture.FakeProgram;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;

/** An agent that repeats its input. The prompt {@code manual} stays open until it is cancelled or the test answers it. */
final class FakeAgent extends FakeProgram {
    final HttpClient client = HttpClient.newHttpClient();

    private final Map<String, Message> openPrompts = new ConcurrentHashMap<>();

    FakeAgent() throws IOException {
        offer(Map.of("loadSession", true));
        on(
                "session/new",
                request -> request.answer(Map.of("sessionId", UUID.randomUUID().toString())));
        on("session/load", request -> {
            say(request, "replayed history");
            request.print("{\"id\":" + request.json().path("id") + ",\"result\":null}");
        });
        on("session/resume", request -> request.answer(Map.of()));
        on("session/close", request -> request.answer(Map.of()));
        on("session/prompt", request -> {
            String text = request.parameters().at("/prompt/0/text").asString("");
            if (text.equals("manual")) {
                openPrompts.put(request.parameter("sessionId"), request);
            } else {
                say(request, text);
                stop(request, "end_turn");
            }
        });
        on(
                "session/cancel",
                cancel -> Optional.ofNullable(openPrompts.remove(cancel.parameter("sessionId")))
                        .ifPresent(prompt -> {
                            say(prompt, "last words");
                            stop(prompt, "cancelled");
                        }));
    }

    void offer(Map<String, ?> capabilities) {
        on("initialize", request -> request.answer(Map.of("protocolVersion", 1, "agentCapabilities", capabilities)));
    }

    void takeServers() {
        offer(Map.of("loadSession", true, "mcpCapabilities", Map.of("http", true)));
    }

    @Override
    public void close() throws IOException {
        client.shutdownNow();
        super.close();
    }

    /** Sends a message to one of the MCP servers that a session was given. */
    CompletableFuture<HttpResponse<String>> post(JsonNode server, String body) {
        return client.sendAsync(
                HttpRequest.newBuilder(URI.create(server.path("url").asString()))
                        .header(
                                server.at("/headers/0/name").asString(),
                                server.at("/headers/0/value").asString())
                        .POST(HttpRequest.BodyPublishers.ofString(body))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }

    static void reportToolCall(Message prompt) {
        update(prompt, Map.of("sessionUpdate", "tool_call", "toolCallId", "c"));
    }

    static String call(String tool, String arguments) {
        return "{\"id\":1,\"method\":\"tools/call\",\"params\":{\"name\":\"%s\",\"arguments\":%s}}"
                .formatted(tool, arguments);
    }

    static void say(Message request, String text) {
        update(
                request,
                Map.of("sessionUpdate", "agent_message_chunk", "content", Map.of("type", "text", "text", text)));
    }

    static void update(Message request, Map<String, ?> update) {
        request.send(Map.of(
                "method",
                "session/update",
                "params",
                Map.of("sessionId", request.parameter("sessionId"), "update", update)));
    }

    static void stop(Message prompt, String reason) {
        prompt.answer(Map.of("stopReason", reason));
    }
}

package dev.laneway.gateway.server;

import static dev.laneway.gateway.server.TestClient.eventually;
import static dev.laneway.gateway.server.TestClient.fields;
import static dev.laneway.gateway.server.TestClient.textOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BadInputTest {
    @RegisterExtension
    final TestGateway gateway = new TestGateway();

    private TestClient bystander;

    @BeforeEach
    void start(@TempDir Path home) {
        gateway.start(home, "gateway.allowedOrigins = [\"https://Chat.example.org/\"]", builder -> {});
        bystander = gateway.client("ben");
    }

    @AfterEach
    void theBystanderIsUnharmed() {
        bystander.send("demo", "still here");
        assertThat(textOf(bystander.ending("still here"))).isEqualTo("re: still here");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "ana", "ana-toke", "ana-token2"})
    void aWrongTokenRunsNothingEvenWithASendRightBehindIt(String token) {
        TestClient client = gateway.stranger();
        String connect = client.request("connect", "minProtocol", 4, "maxProtocol", 4, "auth", Map.of("token", token));
        client.request("chat.send", "sessionKey", "demo", "message", "hi", "idempotencyKey", "1");

        assertThat(client.response(connect).at("/error/details/code").asString())
                .isEqualTo("AUTH_TOKEN_MISMATCH");
        assertThat(client.closeCode()).isIn(1008, 1006);
        assertThat(gateway.engine().sessions("", 1)).isEmpty();
    }

    @Test
    void aClientWithNoHandshakeHearsNothingAndMayAskNothing() {
        TestClient client = gateway.stranger();
        bystander.send("demo", "secret");
        bystander.ending("secret");

        assertThat(client.refusal("sessions.list").path("message").asString()).contains("must be connect");
        assertThat(client.closeCode()).isEqualTo(1008);
        assertThat(client.frames()).hasSize(2);
    }

    @Test
    void anotherVersionOfTheProtocolIsRefused() {
        assertThat(gateway.stranger()
                        .refusal("connect", "minProtocol", 5, "maxProtocol", 6, "auth", Map.of("token", "ana-token"))
                        .toString())
                .contains("only version 4");
    }

    @ParameterizedTest
    @CsvSource({
        "http://127.0.0.1:PORT, 127.0.0.1:PORT, 101",
        "http://localhost:9000, localhost:9000, 101",
        "https://chat.example.org, 127.0.0.1:PORT, 101",
        "https://other.example, 127.0.0.1:PORT, 403",
        "http://127.0.0.1:1, 127.0.0.1:PORT, 403",
        "http://rebound.example:PORT, rebound.example:PORT, 403",
        "null, 127.0.0.1:PORT, 403"
    })
    void onlyItsOwnAndListedOriginsMayConnect(String origin, String host, String status) throws IOException {
        String port = String.valueOf(gateway.running().url().getPort());
        try (RawSocket socket = new RawSocket(gateway.running().url())) {
            List<String> head = socket.upgrade(
                    "Host: " + host.replace("PORT", port),
                    "Origin: " + origin.replace("PORT", port),
                    "Sec-WebSocket-Extensions: permessage-deflate");

            assertThat(head.getFirst()).contains(" " + status + " ");
            assertThat(head).noneMatch(line -> line.contains("deflate"));
        }
    }

    @Test
    void aFrameThatCannotBeAnsweredCloses() {
        String request = "{\"type\":\"req\",\"id\":\"9\",\"method\":\"health\",\"params\":";
        for (String frame : List.of(
                "",
                "hello",
                "[]",
                "null",
                "{\"id\":{}}",
                request,
                request + "{}} trailing",
                request + "[".repeat(100_000) + "]".repeat(100_000) + "}",
                request + "[" + "1,".repeat(100_000) + "1]}")) {
            TestClient client = gateway.client("ana");
            client.raw(frame);
            assertThat(client.closeCode()).isEqualTo(1008);
        }
    }

    @Test
    void aBinaryFrameCloses() {
        TestClient client = gateway.client("ana");
        client.socket.sendBinary(ByteBuffer.allocate(8), true).join();

        assertThat(client.closeCode()).isEqualTo(1003);
    }

    @Test
    void beforeTheHelloAFrameMustBeSmall() {
        TestClient stranger = gateway.stranger();
        stranger.request("connect", "padding", "x".repeat(64 << 10));

        // The reset of a socket with unread input can overtake the close frame.
        assertThat(stranger.closeCode()).isIn(1009, 1006);
        assertThat(stranger.frames()).noneMatch(frame -> frame.has("id"));
    }

    @Test
    void anOversizedFrameCloses() throws IOException {
        try (RawSocket socket = new RawSocket(gateway.running().url())) {
            socket.upgrade("Host: localhost");
            socket.send(frame("connect", "'minProtocol':4,'maxProtocol':4,'auth':{'token':'ana-token'}"));
            socket.awaitText("hello-ok");
            socket.sendAndAwaitClose(frame("health", "'padding':'" + "x".repeat(32 << 20) + "'"));
        }

        eventually(() -> gateway.get("/metrics", "Authorization", "Bearer root-token")
                .body()
                .contains("laneway_clients 1.0"));
    }

    private static String frame(String method, String params) {
        return ("{'type':'req','id':'1','method':'" + method + "','params':{" + params + "}}").replace('\'', '"');
    }

    @Test
    void aWrongRequestIsRefusedByNameAndTheConnectionGoesOn() {
        TestClient ana = gateway.client("ana");
        Map<String, Object> good = Map.of("sessionKey", "demo", "message", "hi", "idempotencyKey", "1");
        Map<Map.Entry<String, Object>, String> faults = Map.of(
                Map.entry("sessionKey", " "), "A session's name",
                Map.entry("sessionKey", "a\u001b[2J"), "control character",
                Map.entry("sessionKey", "k".repeat(2000)), "A session's name",
                Map.entry("message", 7), "message must be a string",
                Map.entry("message", " "), "it is empty",
                Map.entry("message", "x".repeat((1 << 20) + 1)), "1 MiB",
                Map.entry("idempotencyKey", ""), "idempotencyKey",
                Map.entry("queueMode", "later"), "steer, followup, collect or interrupt",
                Map.entry("attachments", "a.png"), "attachments must be a list",
                Map.entry("attachments", List.of(Map.of("content", "not base64!"))), "not base64");
        faults.forEach((fault, words) -> {
            Map<String, Object> params = new HashMap<>(good);
            params.put(fault.getKey(), fault.getValue());
            Object[] flat = params.entrySet().stream()
                    .flatMap(entry -> Stream.of(entry.getKey(), entry.getValue()))
                    .toArray();
            assertThat(fields(ana.refusal("chat.send", flat), "code", "message"))
                    .startsWith("INVALID_REQUEST")
                    .contains(words);
        });
        assertThat(ana.refusal("chat.send").path("message").asString()).isEqualTo("sessionKey is required.");
        assertThat(ana.refusal("helth").path("message").asString()).contains("no method \"helth\"");
        assertThat(ana.refusal("sessions.list", "limit", 1.5).path("message").asString())
                .contains("whole number");
        ana.raw("{\"id\":\"bare\"}");
        assertThat(ana.response("bare").at("/error/message").asString()).isEqualTo("type is required.");

        assertThat(gateway.agent.turns).isEmpty();
        assertThat(ana.call("health").path("ok").asBoolean()).isTrue();
    }

    @Test
    void aClientThatStopsReadingIsCutOffAndStallsNoRun() throws Exception {
        TestClient deaf = gateway.client("ana");
        deaf.reading = false;
        for (int n = 0; n < 16; n++) {
            deaf.request(
                    "chat.send",
                    "sessionKey",
                    "demo",
                    "message",
                    "big " + n,
                    "idempotencyKey",
                    "big " + n,
                    "queueMode",
                    "followup");
        }
        eventually(() -> gateway.agent.turns.size() == 16);
        gateway.engine().eventsDelivered().join();

        assertThat(gateway.get("/metrics", "Authorization", "Bearer root-token").body())
                .contains("laneway_clients 1.0");
    }

    @Test
    void markupAndEscapesComeBackAsTheyWent() {
        String text = "<img src=x onerror=alert(1)> \u001b]0;title\u0007 \"}\n\u2028 😀";
        bystander.send("demo", text);

        assertThat(textOf(bystander.ending(text))).isEqualTo("re: " + text);
    }

    @Test
    void aStoreThatCannotWriteAcknowledgesNothing() throws Exception {
        gateway.diskFull = true;

        assertThat(fields(
                        bystander.refusal("chat.send", "sessionKey", "demo", "message", "hi", "idempotencyKey", "1"),
                        "code",
                        "retryable",
                        "message"))
                .startsWith("UNAVAILABLE true");
        assertThat(gateway.get("/healthz").statusCode()).isEqualTo(503);
        assertThat(gateway.admin().call("status").path("storeTrouble").asString())
                .contains("The disk is full.");
        gateway.diskFull = false;
    }
}

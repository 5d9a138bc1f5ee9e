package dev.laneway.gateway.server;

import static dev.laneway.gateway.server.TestClient.eventually;
import static dev.laneway.gateway.server.TestClient.fields;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class ConnectionLimitsTest {
    @RegisterExtension
    final TestGateway gateway = new TestGateway();

    private final HeldHook hook = new HeldHook();

    @BeforeEach
    void start(@TempDir Path home) {
        gateway.start(
                home,
                "gateway { hooks.port = 0, connections { anonymous = 2, perClient = 2 } }",
                builder -> builder.channel("hook", hook));
    }

    @Test
    void theOldestAnonymousSocketMakesRoomAndThoseWhoSignedInDoNotCount() {
        TestClient ana = gateway.client("ana");
        TestClient oldest = challenged();
        TestClient second = challenged();

        TestClient third = challenged();

        // The end of the connection can overtake the close frame.
        assertThat(oldest.closeCode()).isIn(1013, 1006);
        assertThat(fields(second.connect("ben-token"), "ok")).isEqualTo("true");
        assertThat(fields(third.connect("ben-token"), "ok")).isEqualTo("true");
        assertThat(fields(ana.call("health"), "ok")).isEqualTo("true");
    }

    @Test
    void idleConnectionsMakeRoomOnTheirOwnPortAndARequestInHandDoesNot() throws Exception {
        try (Socket inHand = request("?hold")) {
            hook.held.acquire();
            try (Socket oldest = answered();
                    Socket second = answered()) {
                answered().close();

                assertThat(oldest.getInputStream().readAllBytes())
                        .asString(UTF_8)
                        .doesNotContain("HTTP/");
                second.getOutputStream()
                        .write("GET / HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n".getBytes(UTF_8));
                assertThat(second.getInputStream().readAllBytes())
                        .asString(UTF_8)
                        .contains("HTTP/1.1 404");
            }
            hook.release.countDown();
            assertThat(statusOn(inHand)).isEqualTo("HTTP/1.1 200");
        }
    }

    @Test
    void aClientPastItsConnectionsIsRefusedAloneUntilOneHasClosed() {
        TestClient first = gateway.client("ana");
        gateway.client("ana");
        TestClient third = gateway.stranger();

        assertThat(fields(third.connect("ana-token"), "error/code", "error/retryable", "error/message"))
                .startsWith("UNAVAILABLE true")
                .contains("gateway.connections.perClient");
        assertThat(third.closeCode()).isIn(1013, 1006);
        gateway.client("ben");

        first.drop();
        eventually(() -> gateway.stranger().connect("ana-token").path("ok").asBoolean());
    }

    @Test
    void aFrameHas64KibibytesBeforeTheHelloAnd32LevelsAnd20000TokensAfterIt() {
        String connect =
                "{'type':'req','id':'c','method':'connect','params':{'minProtocol':4,'maxProtocol':4,'auth':{'token':'ana-token'}}}"
                        .replace('\'', '"');
        TestClient client = challenged();
        client.raw(connect + " ".repeat((64 << 10) - connect.length()));
        assertThat(fields(client.response("c"), "ok")).isEqualTo("true");
        TestClient tooLarge = challenged();
        tooLarge.raw(connect + " ".repeat((64 << 10) - connect.length() + 1));
        assertThat(tooLarge.closeCode()).isIn(1009, 1006);

        // It has nine tokens and one level besides its last member's value.
        String health = "{\"type\":\"req\",\"id\":\"%s\",\"method\":\"health\",\"other\":%s}";
        client.raw(health.formatted("deep", "[".repeat(31) + "]".repeat(31)));
        client.raw(health.formatted("long", "[" + "0,".repeat(20_000 - 12) + "0]"));
        assertThat(fields(client.response("deep"), "ok") + fields(client.response("long"), "ok"))
                .isEqualTo("truetrue");
        for (String value : List.of("[".repeat(32) + "]".repeat(32), "[" + "0,".repeat(20_000 - 11) + "0]")) {
            TestClient past = gateway.client("ben");
            past.raw(health.formatted("past", value));
            assertThat(past.closeCode()).isEqualTo(1008);
        }
    }

    private TestClient challenged() {
        TestClient client = gateway.stranger();
        client.event("connect.challenge", any -> true);
        return client;
    }

    private Socket request(String query) throws IOException {
        InetSocketAddress port = gateway.running().hookAddress().orElseThrow();
        Socket socket = new Socket(port.getAddress(), port.getPort());
        // Less than the time after which any silent connection is closed.
        socket.setSoTimeout(25_000);
        socket.getOutputStream().write(("GET /hooks/hook" + query + " HTTP/1.1\r\nHost: x\r\n\r\n").getBytes(UTF_8));
        return socket;
    }

    private Socket answered() throws IOException {
        Socket socket = request("");
        assertThat(statusOn(socket)).isEqualTo("HTTP/1.1 200");
        return socket;
    }

    private static String statusOn(Socket socket) throws IOException {
        return new String(socket.getInputStream().readNBytes(12), UTF_8);
    }
}

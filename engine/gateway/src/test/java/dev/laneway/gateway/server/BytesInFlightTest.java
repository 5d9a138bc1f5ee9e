package dev.laneway.gateway.server;

import static dev.laneway.gateway.server.TestClient.eventually;
import static dev.laneway.gateway.server.TestClient.fields;
import static dev.laneway.gateway.server.TestClient.textOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** What one client sends or leaves unread, on however many sockets, costs another client nothing. */
class BytesInFlightTest {
    private static final String LARGE = "Ж😀".repeat(100_000);

    @RegisterExtension
    final TestGateway gateway = new TestGateway();

    private Path home;

    @BeforeEach
    void start(@TempDir Path directory) throws IOException {
        home = Files.createDirectory(directory.resolve("home"));
        gateway.start(home);
    }

    @Test
    void stalledUploadsHoldUpNoOtherClientAndLeaveNothingBehind() throws IOException {
        List<TestClient> stalled =
                Stream.generate(() -> gateway.client("ana")).limit(16).toList();
        stalled.forEach(client -> client.socket
                .sendText("{\"id\":\"" + "x".repeat(3 << 20), false)
                .join());

        assertThat(answerToLarge(gateway.client("ben"))).isEqualTo("re: " + LARGE);

        stalled.forEach(TestClient::drop);
        assertThat(answerToLarge(gateway.client("ana"))).isEqualTo("re: " + LARGE);
        try (Stream<Path> files = Files.list(home)) {
            assertThat(files).noneMatch(file -> file.toString().contains("laneway.frame"));
        }
    }

    @Test
    void aLargeFrameThatIsRefusedGivesItsRoomBack() {
        String padding = " ".repeat(17 << 20);
        TestClient garbled = gateway.client("ana");
        garbled.raw("{" + padding);
        assertThat(garbled.closeCode()).isEqualTo(1008);

        TestClient client = gateway.client("ana");
        client.raw("{\"id\":\"untyped\"" + padding + "}");
        assertThat(fields(client.response("untyped"), "ok")).isEqualTo("false");
        assertThat(fields(client.call("health", "padding", padding), "ok")).isEqualTo("true");
    }

    @Test
    void aLargeFrameThatTheDiskCannotTakeIsRefusedAndSmallOnesGoOn() throws IOException {
        TestClient client = gateway.client("ana");
        Path away = Files.move(home, home.resolveSibling("away"));

        client.raw("{\"type\":\"req\",\"id\":\"large\",\"method\":\"health\",\"params\":{\"x\":\"" + LARGE + "\"}}");

        assertThat(fields(client.response("large"), "error/code", "error/retryable", "error/message"))
                .startsWith("UNAVAILABLE true The gateway cannot write to its disk");
        assertThat(fields(client.call("health"), "ok")).isEqualTo("true");
        Files.move(away, home);
    }

    @Test
    void deafSocketsAreCutBeforeAnyOneOfThemHasItsOwnLimitUnread() throws Exception {
        TestClient ben = gateway.client("ben");
        Stream.generate(() -> gateway.client("ana")).limit(12).forEach(deaf -> deaf.reading = false);

        for (int n = 0; n < 4; n++) {
            gateway.engine().ask("agent:main:webchat:ana:demo", "big " + n).join();
        }
        ben.send("demo", "big for ben");

        assertThat(textOf(ben.ending("big for ben"))).hasSize(4 << 20);
        eventually(() -> gateway.get("/metrics", "Authorization", "Bearer root-token")
                .body()
                .lines()
                .anyMatch(line -> line.matches("laneway_clients [1-9]\\.0")));
    }

    private static String answerToLarge(TestClient client) {
        client.call("chat.send", "sessionKey", "demo", "message", LARGE, "idempotencyKey", "large");
        return textOf(client.ending("large"));
    }
}

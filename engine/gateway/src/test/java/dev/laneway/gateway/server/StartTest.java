package dev.laneway.gateway.server;

import static dev.laneway.gateway.server.TestClient.eventually;
import static java.nio.file.attribute.PosixFilePermissions.fromString;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.gateway.Main;
import dev.laneway.gateway.protocol.Endpoint;
import dev.laneway.sdk.SetupException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StartTest {
    @RegisterExtension
    final TestGateway gateway = new TestGateway();

    private Path home;
    private final List<Process> processes = new ArrayList<>();

    @BeforeEach
    void makeHome(@TempDir Path directory) {
        home = directory;
    }

    @AfterEach
    void endProcesses() {
        processes.forEach(process -> process.destroyForcibly().onExit().join());
    }

    @Test
    void aPortInUseIsNamedWithTheWayOut() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThatThrownBy(() -> gateway.start(home, "gateway.port = " + taken.getLocalPort(), builder -> {}))
                    .isInstanceOf(SetupException.class)
                    .hasMessageContainingAll("port " + taken.getLocalPort(), "in use", "--port");
        }
        assertThat(Endpoint.find(home)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gateway.port = 70000                         | gateway.port
            gateway.prot = 1                             | gateway.port
            gateway.host = ""                            | gateway.host
            gateway.auth.token = " "                     | gateway.auth.token is empty
            gateway.auth.clients.cy {}                   | has no token
            gateway.auth.clients.cy.token = root-token   | same as that of the admin
            gateway.auth.clients.cy.token = ana-token    | same as that of ana
            gateway.allowedOrigins = ["chat.example.org"] | gateway.allowedOrigins
            """)
    void aBadSettingStopsTheStartAndShowsNoToken(String config, String words) {
        assertThatThrownBy(() -> gateway.start(home, config, builder -> {}))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining(words)
                .hasMessageNotContaining("-token");
    }

    @Test
    @Tag("e2e")
    void serveKeepsItsTokenOutOfItsLogSurvivesAKillAndStopsCleanly() throws Exception {
        Files.writeString(home.resolve("laneway.json5"), "{ gateway: { port: 1 } }");
        Process killed = serve();
        Endpoint stale = Endpoint.find(home).orElseThrow();
        String token = Files.readString(home.resolve("admin-token")).strip();
        for (String file : List.of("admin-token", "gateway.endpoint")) {
            assertThat(Files.getPosixFilePermissions(home.resolve(file))).isEqualTo(fromString("rw-------"));
        }
        killed.destroyForcibly().waitFor();
        assertThat(Endpoint.find(home)).isEmpty();

        Process stopped = serve();
        Endpoint endpoint = Endpoint.find(home).orElseThrow();
        assertThat(client(endpoint).connect(stale.token()).path("ok").asBoolean())
                .isFalse();
        assertThat(client(endpoint)
                        .connect(endpoint.token())
                        .at("/payload/auth/admin")
                        .asBoolean())
                .isTrue();
        TestClient admin = client(endpoint);
        assertThat(admin.connect(token).at("/payload/auth/admin").asBoolean()).isTrue();
        stopped.destroy();

        assertThat(admin.closeCode()).isEqualTo(1001);
        assertThat(stopped.waitFor()).isZero();
        assertThat(home.resolve("gateway.endpoint")).doesNotExist();
        assertThat(log())
                .contains("http://" + endpoint.url().getAuthority(), "admin-token", "Stopped.")
                .doesNotContain(token, endpoint.token());
    }

    private static TestClient client(Endpoint endpoint) {
        return new TestClient(TestGateway.HTTP.newWebSocketBuilder(), endpoint.url());
    }

    private Process serve() throws IOException {
        ProcessBuilder command = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "serve",
                        "--port=0")
                .redirectErrorStream(true)
                .redirectOutput(home.resolve("log").toFile());
        command.environment().put("LANEWAY_HOME", home.toString());
        Process process = command.start();
        processes.add(process);
        eventually(() -> log().contains("laneway tui") || !process.isAlive());
        assertThat(process.isAlive()).as(log()).isTrue();
        return process;
    }

    private String log() throws IOException {
        return Files.readString(home.resolve("log"));
    }
}

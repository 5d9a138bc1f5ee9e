package dev.laneway.gateway.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.fuzz.Fuzz;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** What anybody can send to the port with no token. {@code FrameFuzzTest} has the methods of the protocol. */
class AddressFuzzTest {
    private static final List<String> TARGETS =
            List.of("hooks/hook/help%20desk?hub.challenge=%C3%A9&flag", "live/../index.html?a=b", "metrics", "");

    @RegisterExtension
    final TestGateway gateway = new TestGateway();

    @BeforeEach
    void start(@TempDir Path home) {
        gateway.start(home, "", builder -> builder.channel("hook", new HeldHook()));
    }

    @Test
    void noAddressMakesTheServerFail() throws Exception {
        URI url = gateway.running().url();

        assertThat(Fuzz.run(
                        150, mutator -> mutator.text(mutator.pick(TARGETS)).replaceAll("[\\s\\x00]", "+"), target -> {
                            try (Socket socket = new Socket(url.getHost(), url.getPort())) {
                                String request = "GET /" + target.substring(0, Math.min(target.length(), 1000))
                                        + " HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n";
                                socket.getOutputStream().write(request.getBytes(UTF_8));
                                String status =
                                        new String(socket.getInputStream().readNBytes(12), UTF_8).substring(9);
                                assertThat(status).matches("[234]..");
                                return status;
                            }
                        }))
                .contains("200", "400", "404");
    }
}

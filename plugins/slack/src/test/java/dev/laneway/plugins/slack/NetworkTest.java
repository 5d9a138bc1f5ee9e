package dev.laneway.plugins.slack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.sdk.net.Network;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLHandshakeException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The socket as it is in service: over TLS, here through a proxy that alone knows its host and ends the TLS itself. */
class NetworkTest extends SlackFixture {
    private static final char[] PASSWORD = "password".toCharArray();

    private static SSLContext tls;
    private static Path certificate;

    private final BlockingQueue<EventSocket.Frame> frames = new LinkedBlockingQueue<>();
    private final CompletableFuture<List<String>> request = new CompletableFuture<>();

    @BeforeAll
    static void makeCertificate(@TempDir Path directory) throws Exception {
        Path file = directory.resolve("keys.p12");
        List<String> command = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/keytool"));
        command.addAll(
                List.of("-genkeypair", "-keyalg", "EC", "-dname", "CN=socket.test", "-ext", "san=dns:socket.test"));
        command.addAll(List.of("-storepass", new String(PASSWORD), "-keystore", file.toString()));
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
        KeyStore keys = KeyStore.getInstance(file.toFile(), PASSWORD);
        KeyManagerFactory managers = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        managers.init(keys, PASSWORD);
        tls = SSLContext.getInstance("TLS");
        tls.init(managers.getKeyManagers(), null, null);
        certificate = Files.writeString(
                directory.resolve("certificate.pem"),
                "-----BEGIN CERTIFICATE-----\n"
                        + Base64.getMimeEncoder()
                                .encodeToString(keys.getCertificate("mykey").getEncoded())
                        + "\n-----END CERTIFICATE-----\n");
    }

    @Test
    void theProxyAloneGetsItsLogin() throws Exception {
        try (EventSocket unused = open("socket.test", certificate.toString())) {
            assertThat(frames.take().text()).contains("hello");
        }

        assertThat(request.get())
                .contains("CONNECT socket.test:443 HTTP/1.1", "Proxy-Authorization: Basic bWU6d29yZA==");
        assertThat(slack.refusals()).isEmpty();
    }

    @Test
    void anUnknownCertificateIsRefusedWithTheRemedy() {
        assertThatThrownBy(() -> open("socket.test", ""))
                .hasMessageContaining("SSL_CERT_FILE")
                .hasMessageNotContaining("ticket");
    }

    @Test
    void theCertificateOfAnotherHostIsRefused() {
        assertThatThrownBy(() -> open("other.test", certificate.toString()))
                .hasCauseInstanceOf(SSLHandshakeException.class);
    }

    private EventSocket open(String host, String trusted) throws Exception {
        SlackSettings settings = SlackSettings.from(config(slack));
        try (WebApi api = new WebApi(settings);
                ServerSocket proxy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            String url =
                    api.logIn(settings.app(), "apps.connections.open").body().text("url");
            Thread.startVirtualThread(new FutureTask<>(() -> tunnel(proxy)));
            Network network = Network.of(Map.of(
                    "HTTPS_PROXY", "http://me:word@127.0.0.1:" + proxy.getLocalPort(), "SSL_CERT_FILE", trusted));
            return EventSocket.open(
                    url.replaceFirst("ws://[^/]+", "wss://" + host), network, Duration.ofMinutes(1), frames::add);
        }
    }

    private long tunnel(ServerSocket proxy) throws IOException {
        try (Socket plain = proxy.accept();
                Socket server = new Socket(
                        InetAddress.getLoopbackAddress(), slack.sockets().getPort())) {
            request.complete(new BufferedReader(new InputStreamReader(plain.getInputStream(), UTF_8))
                    .lines()
                    .takeWhile(line -> !line.isEmpty())
                    .toList());
            plain.getOutputStream().write("HTTP/1.0 200 Connection established\r\n\r\n".getBytes(UTF_8));
            Socket client = tls.getSocketFactory().createSocket(plain, null, true);
            Thread.startVirtualThread(
                    new FutureTask<>(() -> server.getInputStream().transferTo(client.getOutputStream())));
            return client.getInputStream().transferTo(server.getOutputStream());
        }
    }
}

package dev.laneway.gateway.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.SendResult;
import dev.laneway.sdk.channel.WebhookChannel;
import dev.laneway.sdk.channel.WebhookRequest;
import dev.laneway.sdk.channel.WebhookResponse;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HooksTest {
    private static final int LIMIT = 16 << 20;

    @RegisterExtension
    final TestGateway gateway = new TestGateway();

    @TempDir
    Path home;

    private final BlockingQueue<WebhookRequest> handled = new LinkedBlockingQueue<>();
    private final CountDownLatch release = new CountDownLatch(1);

    private void start(String config) {
        gateway.start(home, config, builder -> builder.channel("hook", new Echo()));
    }

    private static HttpRequest post(URI uri, HttpRequest.BodyPublisher body) {
        return HttpRequest.newBuilder(uri).header("X-Proof", "yes").POST(body).build();
    }

    private HttpResponse<String> post(String path, byte[] body) throws Exception {
        return TestGateway.HTTP.send(
                post(gateway.running().page().resolve(path), HttpRequest.BodyPublishers.ofByteArray(body)),
                HttpResponse.BodyHandlers.ofString());
    }

    /** Writes the text, and reads until the gateway ends the connection. */
    private static String exchange(int port, String request) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.setSoTimeout(20_000);
            socket.getOutputStream().write(request.getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    private String exchange(String request) throws IOException {
        return exchange(gateway.running().page().getPort(), request);
    }

    @Test
    void aChannelGetsTheRequestAsItCameAndItsAnswerCanRunNoScript() throws Exception {
        start("");
        byte[] body = {0, -1, '\r', '\n'};
        HttpResponse<String> answer = post("/hooks/hook/help%20desk?hub.challenge=%3Cb%3E%C3%A9&flag", body);

        WebhookRequest request = handled.take();
        assertThat(request.method()).isEqualTo("POST");
        assertThat(request.account()).isEqualTo("help desk");
        assertThat(request.header("x-proof")).contains("yes");
        assertThat(request.query("flag")).contains("");
        assertThat(request.body()).isEqualTo(body);
        assertThat(answer.statusCode()).isEqualTo(201);
        assertThat(answer.body()).isEqualTo("<b>é");
        assertThat(answer.headers().firstValue("Content-Security-Policy").orElseThrow())
                .startsWith("sandbox");
        assertThat(gateway.get("/hooks/hook?hub.challenge=7").body()).isEqualTo("7");
    }

    @ParameterizedTest
    @CsvSource({
        "/hooks/none, 404",
        "/hooks/, 404",
        "/hooks/hook/a/b, 404",
        "/hooks/hook?a=%zz, 400",
        "/hooks/hook?a=%ff, 400"
    })
    void aBadAddressReachesNoChannel(String path, int status) throws Exception {
        start("");
        assertThat(exchange("GET " + path + " HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n"))
                .startsWith("HTTP/1.1 " + status);
        assertThat(handled).isEmpty();
    }

    @Test
    void aBodyThatIsTooLargeIsRefusedUnreadOrAsSoonAsThatShows() throws Exception {
        start("");
        String head = "POST /hooks/hook HTTP/1.1\r\nHost: x\r\n";
        assertThat(exchange(head + "Content-Length: " + (LIMIT + 1) + "\r\n\r\n"))
                .startsWith("HTTP/1.1 413");
        assertThat(exchange(head + "Transfer-Encoding: chunked\r\n\r\n" + Integer.toHexString(2 * LIMIT) + "\r\n"
                        + "x".repeat(LIMIT + 1)))
                .startsWith("HTTP/1.1 413");
        assertThat(handled).isEmpty();
        assertThat(post("/hooks/hook", new byte[LIMIT]).statusCode()).isEqualTo(201);
    }

    @Test
    void aBodyThatIsLateOrBrokenIsRefused() throws Exception {
        start("gateway.hooks.bodyTimeout = 100ms");
        String head = "POST /hooks/hook HTTP/1.1\r\nHost: x\r\n";
        assertThat(exchange(head + "Content-Length: 10\r\n\r\nhalf"))
                .startsWith("HTTP/1.1 408")
                .contains("100 ms");
        assertThat(exchange(head + "Transfer-Encoding: chunked\r\n\r\nnonsense\r\n"))
                .startsWith("HTTP/1.1 400");
        assertThat(handled).isEmpty();
    }

    @Test
    void largeBodiesInFlightAreBoundedAndLockNoSmallOneOut() throws Exception {
        start("");
        List<CompletableFuture<HttpResponse<String>>> held = new ArrayList<>();
        for (int i = 0; i < HookBody.IN_FLIGHT / LIMIT; i++) {
            held.add(TestGateway.HTTP.sendAsync(
                    post(
                            gateway.running().page().resolve("/hooks/hook?hold"),
                            HttpRequest.BodyPublishers.ofByteArray(new byte[LIMIT])),
                    HttpResponse.BodyHandlers.ofString()));
            handled.take();
        }
        int large = 100_000;
        assertThat(exchange("POST /hooks/hook HTTP/1.1\r\nHost: x\r\nContent-Length: " + large + "\r\n\r\n"
                        + "x".repeat(large)))
                .startsWith("HTTP/1.1 503")
                .contains("Retry-After");
        assertThat(post("/hooks/hook", new byte[1000]).statusCode()).isEqualTo(201);
        release.countDown();
        assertThat(held)
                .allSatisfy(answer -> assertThat(answer.join().statusCode()).isEqualTo(201));
        assertThat(post("/hooks/hook", new byte[large]).statusCode()).isEqualTo(201);
    }

    @Test
    void theHooksPortServesNothingElse() throws Exception {
        start("gateway.hooks.port = 0");
        int port = gateway.running().hookAddress().orElseThrow().getPort();
        String rest = " HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer root-token\r\nConnection: close\r\n\r\n";
        assertThat(exchange(port, "GET /hooks/hook" + rest)).startsWith("HTTP/1.1 201");
        for (String path : List.of("/", "/healthz", "/metrics", "/hooks/../metrics")) {
            assertThat(exchange(port, "GET " + path + rest)).as(path).startsWith("HTTP/1.1 404");
        }
        assertThatThrownBy(() ->
                        new TestClient(TestGateway.HTTP.newWebSocketBuilder(), URI.create("ws://127.0.0.1:" + port)))
                .hasStackTraceContaining("404");
    }

    @Test
    void aHooksPortInUseIsNamed() throws Exception {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThatThrownBy(() -> start("gateway.hooks.port = " + taken.getLocalPort()))
                    .isInstanceOf(SetupException.class)
                    .hasMessageContaining("gateway.hooks.port");
        }
    }

    private final class Echo implements WebhookChannel {
        @Override
        public WebhookResponse handle(WebhookRequest request) throws InterruptedException {
            handled.add(request);
            if (request.query("hold").isPresent()) {
                release.await();
            }
            return new WebhookResponse(
                    201, "text/html", request.query("hub.challenge").orElse(""));
        }

        @Override
        public int maxBodyBytes() {
            return LIMIT;
        }

        @Override
        public Duration webhookTimeLimit() {
            return Duration.ofMinutes(1);
        }

        @Override
        public void start(ChannelContext context) {}

        @Override
        public SendResult send(OutboundMessage message) {
            return new SendResult.Sent("");
        }

        @Override
        public void stop() {}
    }
}

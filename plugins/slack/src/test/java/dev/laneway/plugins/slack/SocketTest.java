package dev.laneway.plugins.slack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.slack.fake.Answer;
import dev.laneway.plugins.slack.fake.Call;
import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.net.Network;
import dev.laneway.testkit.Fault;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import org.awaitility.Awaitility;
import org.java_websocket.WebSocket;
import org.junit.jupiter.api.Test;

class SocketTest extends SlackFixture {
    @Test
    void aSocketWhosePongsStopIsReportedClosedAndReplaced() throws Exception {
        channel = new SlackChannel(config(slack), Duration.ofSeconds(2));
        engine.start(channel);
        await(() -> slack.sockets().opened() == 1);
        WebSocket first = slack.sockets().open().getFirst();
        slack.sockets().goSilent();
        slack.direct(USER).send("meanwhile");

        engine.awaitHealth(Health.Healthy.class);
        await(first::isClosed);
        assertThat(allTexts()).containsExactly("meanwhile");
        assertThat(engine.health().getFirst()).isInstanceOf(Health.Degraded.class);
        assertThat(slack.sockets().opened()).isEqualTo(2);
        assertThat(slack.sockets().open()).hasSize(1);
    }

    @Test
    void aSocketThatSlackWillEndIsReplacedFirst() throws Exception {
        engine.start(channel);
        await(() -> slack.sockets().opened() == 1);
        Fault<Call, Answer> asking = slack.on("apps.connections.open").hold();
        slack.sockets().disconnect("warning");
        asking.awaitHit();
        slack.direct(USER).send("meanwhile");
        assertThat(slack.sockets().open()).hasSize(1);
        asking.release();

        await(() -> slack.sockets().opened() == 2 && slack.sockets().open().size() == 1);
        assertThat(allTexts()).containsExactly("meanwhile");
        assertThat(engine.health()).isEmpty();
    }

    @Test
    void aSocketThatCannotBeReplacedIsLeftToTheEngine() throws Exception {
        engine.start(channel);
        await(() -> slack.sockets().opened() == 1);
        slack.on("apps.connections.open").answer(Answer.rateLimited(1));
        slack.sockets().open().getFirst().close();

        assertThat(engine.awaitHealth(Health.Disconnected.class).detail()).contains("429");
    }

    @Test
    void socketModeThatIsSwitchedOffIsForTheOperator() throws Exception {
        engine.start(channel);
        await(() -> slack.sockets().opened() == 1);
        slack.sockets().disconnect("link_disabled");

        assertThat(engine.awaitHealth(Health.Failed.class).detail()).contains("Socket Mode");
    }

    @Test
    void anEventThatCannotBeStoredIsReportedAndComesAgain() throws Exception {
        engine.start(channel);
        await(() -> slack.sockets().opened() == 1);
        engine.inbox().failPuts(true);
        slack.direct(USER).send("hello");
        engine.awaitHealth(Health.Degraded.class);
        engine.inbox().failPuts(false);
        slack.sockets().retry();

        engine.awaitHealth(Health.Healthy.class);
        assertThat(allTexts()).containsExactly("hello");
    }

    @Test
    void aStopLeavesNoSocketAndNoThreadOfSlacksClient() throws Exception {
        engine.start(channel);
        await(() -> slack.sockets().opened() == 1);
        engine.stop(channel);

        await(() -> slack.sockets().open().isEmpty());
        Awaitility.await().untilAsserted(() -> assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().matches("(?i).*(slack|socket-mode|WebSocketConnect|connectionLost).*")));
    }

    @Test
    void theSocketGoesThroughAProxyWhichAloneGetsItsLogin() throws Exception {
        slack.sockets().callHost("socket.test");
        String url;
        try (WebApi api = new WebApi(SlackSettings.from(config(slack)))) {
            url = api.logIn(SlackSettings.from(config(slack)).app(), "apps.connections.open").body().text("url");
        }
        try (ServerSocket proxy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            CompletableFuture<List<String>> request = new CompletableFuture<>();
            Thread.startVirtualThread(() -> tunnel(proxy, request));
            Network network = Network.of(Map.of("HTTP_PROXY", "http://me:word@127.0.0.1:" + proxy.getLocalPort()));
            BlockingQueue<EventSocket.Frame> frames = new LinkedBlockingQueue<>();

            try (EventSocket unused = EventSocket.open(url, network, Duration.ofMinutes(1), frames::add)) {
                assertThat(frames.take().text()).contains("hello");
            }
            assertThat(request.get())
                    .contains(
                            "CONNECT socket.test:" + slack.sockets().getPort() + " HTTP/1.1",
                            "Proxy-Authorization: Basic bWU6d29yZA==");
            assertThat(slack.refusals()).isEmpty();
        }
    }

    private void tunnel(ServerSocket proxy, CompletableFuture<List<String>> request) {
        try (Socket client = proxy.accept();
                Socket server = new Socket(InetAddress.getLoopbackAddress(), slack.sockets().getPort())) {
            request.complete(new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8))
                    .lines()
                    .takeWhile(line -> !line.isEmpty())
                    .toList());
            client.getOutputStream().write("HTTP/1.0 200 Connection established\r\n\r\n".getBytes(UTF_8));
            Thread.startVirtualThread(new FutureTask<>(() -> server.getInputStream().transferTo(client.getOutputStream())));
            client.getInputStream().transferTo(server.getOutputStream());
        } catch (IOException e) {
            request.completeExceptionally(e);
        }
    }
}

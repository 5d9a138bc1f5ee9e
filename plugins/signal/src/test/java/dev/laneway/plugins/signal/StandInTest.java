package dev.laneway.plugins.signal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.laneway.jsonrpc.fake.Answer;
import dev.laneway.jsonrpc.fake.Call;
import dev.laneway.jsonrpc.fake.Connection;
import dev.laneway.jsonrpc.fake.FakeProgram;
import dev.laneway.plugins.signal.fake.FakeSignalCli;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.OutboundFile;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.ReceiptChannel.Receipt;
import dev.laneway.sdk.channel.SendResult;
import dev.laneway.sdk.process.ChildCommand;
import dev.laneway.sdk.process.ChildProcess;
import dev.laneway.testkit.FakeChannelContext;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Against crabline, which others wrote. It serves signal-cli's JSON-RPC over HTTP only, so the sends are passed on to it. */
@Tag("e2e")
class StandInTest {
    private static final String CACHE =
            System.getenv().getOrDefault("XDG_CACHE_HOME", System.getenv("HOME") + "/.cache");

    @Test
    void itTakesEachKindOfSendAndWeUnderstandItsRefusal(@TempDir Path directory) throws Exception {
        Path crabline = Path.of(
                System.getenv().getOrDefault("LANEWAY_CI_CACHE", CACHE + "/laneway-ci"),
                "stand-ins/node_modules/.bin/crabline");
        assertThat(crabline).as("run .ci/install-stand-ins").isExecutable();
        Path ready = directory.resolve("ready.json");
        ChildCommand command = ChildCommand.of(
                        crabline.toString(), List.of("--json", "serve", "signal", "--ready-file", ready.toString()))
                .in(directory);
        try (ChildProcess server = command.start()) {
            await().atMost(Duration.ofMinutes(2)).until(() -> Files.exists(ready) || !server.isAlive());
            assertThat(ready).as(server::errorTail).exists();
            try (Relay relay = new Relay(
                    JsonMapper.shared().readTree(ready).at("/endpoints/rpcUrl").asString())) {
                SignalChannel channel = SignalFixture.channel(relay.command(), FakeSignalCli.ACCOUNT);
                channel.start(new FakeChannelContext());
                try {
                    sendEachKind(channel);
                } finally {
                    channel.stop();
                }
            }
        }
    }

    private static void sendEachKind(SignalChannel channel) throws Exception {
        String id = SignalFixture.CHAT + ":1800000000000";
        for (String chat : List.of(SignalFixture.CHAT, FakeSignalCli.number(1), FakeSignalCli.GROUP)) {
            Route route = Route.of("signal", chat);
            SendResult sent = channel.send(OutboundMessage.builder(route, "**bold** 語", "a")
                    .inReplyTo(id)
                    .build());
            assertThat(sent).isInstanceOf(SendResult.Sent.class);
            String timestamp = ((SendResult.Sent) sent).messageId();
            assertThat(Long.parseLong(timestamp)).isPositive();
            assertThat(channel.edit(
                            timestamp,
                            OutboundMessage.builder(route, "new", "b").build()))
                    .isEqualTo(sent);
            assertThat(channel.sendFile(
                            new OutboundFile(route, Attachment.of("a.txt", "", new byte[1]), 1, "c", List.of())))
                    .isInstanceOf(SendResult.Sent.class);
            channel.typing(route);
            channel.mark(route, id, Receipt.WAITING);
            channel.mark(route, id, Receipt.NONE);
        }
        assertThat(channel.send(OutboundMessage.builder(Route.of("signal", " "), "a", "d")
                        .build()))
                .isInstanceOf(SendResult.Refused.class);
    }

    private static final class Relay extends FakeProgram {
        private final String address;

        Relay(String address) throws IOException {
            this.address = address;
        }

        @Override
        protected boolean begin(Connection connection) {
            return true;
        }

        @Override
        protected Answer perform(Connection connection, Call call) {
            if (!call.method().startsWith("send")) {
                return Answer.result(0);
            }
            String body = JsonMapper.shared()
                    .writeValueAsString(
                            Map.of("jsonrpc", "2.0", "id", 1, "method", call.method(), "params", call.parameters()));
            HttpRequest request = HttpRequest.newBuilder(URI.create(address))
                    .header("Content-Type", "application/json")
                    .POST(HttpRequest.BodyPublishers.ofString(body))
                    .build();
            try (HttpClient http =
                    HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()) {
                JsonNode answer = JsonMapper.shared()
                        .readTree(http.sendAsync(request, HttpResponse.BodyHandlers.ofString())
                                .join()
                                .body());
                String name = answer.has("error") ? "error" : "result";
                return new Answer(name, answer.path(name));
            }
        }
    }
}

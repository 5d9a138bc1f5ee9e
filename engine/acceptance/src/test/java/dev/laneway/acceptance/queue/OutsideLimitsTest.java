package dev.laneway.acceptance.queue;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.Closer;
import dev.laneway.acceptance.rig.Client;
import dev.laneway.acceptance.rig.Patience;
import dev.laneway.acceptance.rig.WithProgram;
import dev.laneway.plugins.llm.fake.Exchange;
import dev.laneway.plugins.llm.fake.ScriptedModel;
import dev.laneway.plugins.llm.fake.ScriptedTools;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The limits on what callers, a model and a tool server can make the program hold, on one start with a small heap. */
@Tag("e2e")
class OutsideLimitsTest extends WithProgram {
    private static final int KIBIBYTE = 1 << 10;
    private static final int MEBIBYTE = 1 << 20;
    private static final String SHOP = "the-token-of-the-shop";
    private static final String ANA = "the-token-of-a-client";

    @AutoClose
    private final ScriptedTools tools = ScriptedTools.start();

    private Client client;
    private int turns;

    @Test
    void eachIsTakenJustUnderAndRefusedJustOver() throws Exception {
        program.capHeap(512)
                .set("runtimes.llm.maxRetries", 0)
                .set("agents.defaults.retryForSeconds", 0)
                .set("runtimes.llm.mcpServers.box", tools.config())
                .set("channels.http.clients.shop.token", SHOP)
                .set("gateway.auth.clients.ana.token", ANA)
                .serve();
        client = program.connect().withoutEvents();

        aToolServersLine();
        aModelsAnswer();
        aModelsEvent();
        aModelsStream();
        aWebhooksBody();
        aClientsConnections();
        anonymousConnections();

        assertThat(outcomeOf(exchange -> exchange.answer("Still here."))).isEqualTo("answered");
        assertThat(program.output()).doesNotContain("OutOfMemoryError");
    }

    private void aToolServersLine() throws Exception {
        // The rest of the line is shorter than 200 bytes.
        assertThat(resultOfACall("x".repeat(16 * MEBIBYTE - 200))).contains("xxxx");
        assertThat(resultOfACall("x".repeat(16 * MEBIBYTE))).contains("over 16 MiB");
    }

    private void aModelsAnswer() {
        assertThat(outcomeOf(exchange -> exchange.answer("x".repeat(1_000_000))))
                .isEqualTo("answered");
        assertThat(outcomeOf(exchange -> exchange.answer("x".repeat(1_000_001))))
                .isEqualTo("failed");
    }

    /** Bytes are counted as they are buffered, so the limit is exact only to a buffer's size. */
    private void aModelsEvent() {
        String mostTokens = "{\"a\":{}},".repeat(199_990);
        assertThat(outcomeOf(exchange -> exchange.raw(event(mostTokens, 8 * MEBIBYTE - 64 * KIBIBYTE))
                        .answer("Hi")))
                .isEqualTo("answered");
        assertThat(outcomeOf(exchange ->
                        exchange.raw(event("", 8 * MEBIBYTE + 64 * KIBIBYTE)).answer("Hi")))
                .isEqualTo("failed");
    }

    private void aModelsStream() {
        String event = event("", 64 * KIBIBYTE);
        int fitting = 128 * MEBIBYTE / event.length();
        for (int count : List.of(fitting - 1, fitting + 1)) {
            assertThat(outcomeOf(exchange -> {
                        IntStream.range(0, count).forEach(number -> exchange.raw(event));
                        exchange.answer("Hi");
                    }))
                    .isEqualTo(count < fitting ? "answered" : "failed");
        }
    }

    private void aWebhooksBody() throws IOException {
        echo();
        String message = "{\"id\":\"1\",\"chat\":\"a\",\"text\":\"hello\"}";
        String head = "POST /hooks/http?wait=2m HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer " + SHOP
                + "\r\nContent-Length: ";

        try (Socket under = open(head + MEBIBYTE + "\r\n\r\n" + message + " ".repeat(MEBIBYTE - message.length()));
                Socket over = open(head + (MEBIBYTE + 1) + "\r\n\r\n")) {
            assertThat(statusOn(under)).isEqualTo(200);
            assertThat(statusOn(over)).isEqualTo(413);
        }
    }

    private void aClientsConnections() {
        List<Client> most =
                Stream.generate(() -> program.connect(ANA)).limit(1000).toList();

        assertThatThrownBy(() -> program.connect(ANA)).hasMessageContaining("gateway.connections.perClient");
        assertThat(most).noneMatch(connection -> connection.onClose().isDone());
        most.forEach(Client::hangUp);
    }

    private void anonymousConnections() throws IOException {
        String request = "GET /healthz HTTP/1.1\r\nHost: localhost\r\n";
        try (Closer sockets = Closer.create()) {
            List<Socket> idle = new ArrayList<>();
            while (idle.size() < 1001) {
                idle.add(sockets.register(open(request + "\r\n")));
                assertThat(statusOn(idle.getLast())).isEqualTo(200);
            }

            idle.get(1).getOutputStream().write((request + "Connection: close\r\n\r\n").getBytes(UTF_8));
            assertThat(idle.get(1).getInputStream().readAllBytes())
                    .asString(UTF_8)
                    .contains("HTTP/1.1 200");
            // The oldest has made room. Left open, it would be closed only after 30 s of silence.
            idle.getFirst().setSoTimeout(10_000);
            assertThat(idle.getFirst().getInputStream().readAllBytes())
                    .asString(UTF_8)
                    .doesNotContain("HTTP/");
        }
    }

    /** What the model is told. */
    private String resultOfACall(String text) throws Exception {
        client.send("turn" + ++turns, "go " + turns);
        model.next().callTool("box__hold", "{}");
        tools.next().release(text);
        Exchange next = model.next();
        next.answer("Done.");
        client.awaitIdle();
        return next.request().transcript().getLast();
    }

    private String outcomeOf(ScriptedModel.Script script) {
        String session = "turn" + ++turns;
        model.follow(script);
        client.send(session, "go " + turns);
        client.awaitIdle();
        return client.history(session, "message").getFirst().at("/state/state").asString();
    }

    /** An event of this many bytes that says nothing. */
    private static String event(String values, int bytes) {
        String head = "data: {\"choices\":[],\"other\":[" + values + "\"";
        return head + "x".repeat(bytes - head.length() - 5) + "\"]}\n\n";
    }

    private Socket open(String request) throws IOException {
        URI address = program.address("/");
        Socket socket = new Socket(address.getHost(), address.getPort());
        socket.setSoTimeout((int) Patience.LIMIT.toMillis());
        socket.getOutputStream().write(request.getBytes(UTF_8));
        return socket;
    }

    private static int statusOn(Socket socket) throws IOException {
        return Integer.parseInt(new String(socket.getInputStream().readNBytes(12), UTF_8).substring(9));
    }
}

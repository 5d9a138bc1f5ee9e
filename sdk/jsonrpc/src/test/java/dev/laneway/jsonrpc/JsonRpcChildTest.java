package dev.laneway.jsonrpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.jsonrpc.fake.Answer;
import dev.laneway.jsonrpc.fake.Call;
import dev.laneway.jsonrpc.fake.Connection;
import dev.laneway.jsonrpc.fake.FakeProgram;
import dev.laneway.sdk.process.ChildCommand;
import dev.laneway.testkit.Fault;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class JsonRpcChildTest {
    private static final Duration LONG = Duration.ofMinutes(1);

    private final List<String> notified = new CopyOnWriteArrayList<>();
    private final CompletableFuture<String> loss = new CompletableFuture<>();
    private FakeProgram program;
    private JsonRpcChild child;

    @BeforeEach
    void start() throws IOException {
        program = new FakeProgram() {
            @Override
            protected boolean begin(Connection connection) {
                connection.print("Warming up.");
                return true;
            }

            @Override
            protected Answer perform(Connection connection, Call call) {
                connection.notify("heard", call.parameters());
                return Answer.result(call.text("say"));
            }
        };
        child = JsonRpcChild.start(
                "echo",
                ChildCommand.of(program.command(), List.of("the-secret")),
                (method, parameters) ->
                        notified.add(method + " " + parameters.path("say").asString("")));
        child.onLoss(loss::complete);
    }

    @AfterEach
    void stop() throws IOException {
        child.close();
        program.close();
    }

    @Test
    void answersMayComeInAnyOrder() throws Exception {
        Fault<Call, Answer> slow = program.on("first").hold();
        CompletableFuture<JsonNode> first = child.request("first", Map.of("say", "a"), LONG);

        assertThat(child.call("second", Map.of("say", "語\n"), LONG).asString()).isEqualTo("語\n");
        slow.release();

        assertThat(first.get().asString()).isEqualTo("a");
        assertThat(notified).containsExactly("heard 語\n", "heard a");
    }

    @Test
    void anErrorHasItsCodeAndDataAndNoSecret() {
        program.on("bad").answer(Answer.error(-5, "not with the-secret", Map.of("wait", 3)));

        assertThatThrownBy(() -> child.call("bad", Map.of(), LONG))
                .hasMessage("not with ***")
                .isInstanceOfSatisfying(JsonRpcException.class, error -> {
                    assertThat(error.code()).isEqualTo(-5);
                    assertThat(error.data().path("wait").asInt()).isEqualTo(3);
                });
        assertThat(child.isLost()).isFalse();
    }

    @Test
    void anExitFailsWhatWaitsAndWhatFollows() throws Exception {
        program.on("last").reset();

        assertThatThrownBy(() -> child.call("last", Map.of(), LONG)).hasMessage("echo is gone: its process ended.");
        assertThatThrownBy(() -> child.call("later", Map.of(), LONG)).hasMessageContaining("is gone");
        assertThat(loss.get()).endsWith("Warming up.");
    }

    @Test
    void aChildThatDoesNotAnswerIsEnded() throws Exception {
        child.call("first", Map.of(), LONG);
        program.on("slow").hold();

        assertThatThrownBy(() -> child.call("slow", Map.of(), Duration.ofMillis(1)))
                .hasMessageContaining("stopped answering");
        assertThat(loss.get()).contains("stopped answering");
        assertThat(program.connections().getFirst().isRunning()).isFalse();
    }

    @Test
    void aChildThatPrintsSomethingElseIsEnded() throws Exception {
        child.call("first", Map.of(), LONG);
        program.connections().getFirst().print("Usage: echo");

        assertThat(loss.get()).contains("not its protocol");
    }
}

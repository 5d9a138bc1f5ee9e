package dev.laneway.acceptance.load;

import static dev.laneway.acceptance.rig.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.acceptance.rig.Client;
import dev.laneway.acceptance.rig.Program;
import dev.laneway.acceptance.rig.WithProgram;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The model's server is down. */
@Tag("e2e")
class OutageTest extends WithProgram {
    @BeforeEach
    void takeTheModelDown() {
        model.follow(exchange -> exchange.fail(503, "The server is overloaded.", "Retry-After: 0"));
    }

    @Test
    void fiftyMessagesWaitAndAreAnsweredWhenItIsBack() throws Exception {
        program.set("messages.queue.mode", "followup")
                .set("messages.queue.debounceMs", 0)
                .serve();
        Client client = program.connect();
        List<String> texts =
                IntStream.range(0, 50).mapToObj(n -> "message " + n).toList();
        IntStream.range(0, 50).forEach(n -> client.send("session " + n % 10, texts.get(n)));
        client.send("impatient", "never mind");

        // More deferrals than the lane has slots: the runtime has been tried again, and was still down.
        eventually(() ->
                assertThat(deferrals(client) > 4 || !endings(client).isEmpty()).isTrue());
        assertThat(endings(client)).isEmpty();
        assertThat(program.health()).isEqualTo(200);
        client.call("chat.abort", Map.of("sessionKey", "impatient", "runId", "never mind"));
        echo();

        eventually(() -> assertThat(endings(client)).hasSize(51));
        assertThat(endings(client))
                .containsAll(texts.stream().map(text -> text + ": answered").toList())
                .contains("never mind: cancelled");
        assertThat(client.answers("session 0")).hasSize(5).allMatch(answer -> answer.startsWith("re: message"));
        assertThat(client.events("session.notice").stream()
                        .map(notice -> notice.path("runId").asString()))
                .isNotEmpty()
                .doesNotHaveDuplicates();
    }

    @Test
    void aPipedChatFailsAtOnce() throws Exception {
        Program.Launch chat = program.launch("chat");
        chat.type("hello");

        assertThat(chat.awaitExit()).isOne();
        assertThat(chat.output()).contains("[failed").doesNotContain("[waiting");
    }

    @Test
    void aCronJobWithNoGatewayFailsAtOnce() throws Exception {
        program.set("cron.jobs", List.of(Map.of("id", "news", "schedule", "0 0 1 1 *", "prompt", "News?")));
        Program.Launch run = program.launch("cron", "run", "news");

        assertThat(run.awaitExit()).isOne();
        assertThat(run.output()).contains("did not succeed");
    }

    private static long deferrals(Client client) {
        return client.events("message.state").stream()
                .filter(state -> state.path("reasonCode").asString("").equals("unavailable"))
                .count();
    }

    private static List<String> endings(Client client) {
        return client.events("chat").stream()
                .filter(chat -> chat.has("outcome"))
                .map(chat -> chat.path("runId").asString() + ": "
                        + chat.path("outcome").asString())
                .toList();
    }
}

package dev.laneway.acceptance.queue;

import static dev.laneway.acceptance.rig.Patience.eventually;
import static dev.laneway.plugins.llm.real.TinyModel.ANSWER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.acceptance.rig.Program;
import dev.laneway.plugins.llm.fake.ModelRequest;
import dev.laneway.plugins.llm.real.RealServer;
import dev.laneway.plugins.llm.real.Relay;
import dev.laneway.plugins.llm.real.TinyModel;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The main job with no fake in it: {@code laneway chat}, the real {@code llama-server} and a real MCP server. */
@Tag("e2e")
@Timeout(600)
class RealModelTest {
    @Test
    void chatCallsAToolTakesASteerOverflowsItsWindowAndGoesOn(@TempDir Path home, @TempDir Path models)
            throws Exception {
        try (RealServer server = RealServer.llama(models, 16_384);
                Relay relay = new Relay(server);
                Program program = new Program(home)) {
            Program.Launch chat = program.set("runtimes.llm.mcpServers.everything", RealServer.everything())
                    .launch("chat", "--model", "openai/" + RealServer.MODEL, "--base-url", relay.baseUrl());

            relay.hold();
            chat.type(TinyModel.CALL_ECHO);
            eventually(() -> assertThat(relay.calls()).as(chat::output).hasSize(1));
            chat.type("and this");
            // Commands are answered in order, so the steer has been admitted once this one's answer shows.
            chat.type("/queue");
            eventually(() -> assertThat(chat.output()).contains("debounce"));
            relay.release();
            awaitAnswers(chat, 1);
            assertThat(lastRequest(relay).transcript()).endsWith("tool: Echo: hi", "user: and this");

            int answers = 1;
            while (relay.calls().stream().noneMatch(call -> call.status() == 400)) {
                assertThat(answers).as("turns without an overflow").isLessThan(30);
                chat.type("fact " + answers + " word".repeat(200));
                awaitAnswers(chat, ++answers);
            }
            chat.type(TinyModel.CALL_ECHO);

            assertThat(chat.awaitExit()).as(chat::output).isZero();
            assertThat(chat.output().lines().filter(line -> !line.startsWith("[") && line.contains(ANSWER)))
                    .hasSize(answers + 1);
            assertThat(relay.calls())
                    .anyMatch(call -> call.status() == 200 && call.request().asksForSummary());
            assertThat(lastRequest(relay).transcript().getFirst()).contains(ANSWER);
            assertThat(lastRequest(relay).transcript()).endsWith("tool: Echo: hi");
        }
    }

    private static void awaitAnswers(Program.Launch chat, int count) {
        eventually(() -> assertThat(chat.output().lines().filter(ANSWER::equals))
                .as(chat::output)
                .hasSize(count));
    }

    private static ModelRequest lastRequest(Relay relay) {
        return relay.calls().getLast().request();
    }
}

package dev.laneway.acceptance.load;

import static dev.laneway.acceptance.rig.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.acceptance.rig.Client;
import dev.laneway.acceptance.rig.WithProgram;
import java.io.IOException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** One client floods the gateway, and the others go on. */
@Tag("e2e")
class FairnessTest extends WithProgram {
    private static final int SLOTS = 4;

    private Client ana;
    private Client ben;

    @BeforeEach
    void serve() throws IOException {
        program.set("gateway.auth.clients.ana.token", "the-token-of-ana")
                .set("gateway.auth.clients.ben.token", "the-token-of-ben")
                .set("agents.defaults.maxConcurrent", SLOTS)
                .set("messages.queue.mode", "followup")
                .set("runtimes.llm.contextTokens", 2_000_000)
                .serve();
        ana = program.connect("the-token-of-ana").withoutEvents();
        ben = program.connect("the-token-of-ben").withoutEvents();
    }

    @Test
    void onlyTheClientThatFillsTheBacklogIsRefused() {
        String text = "x".repeat(1 << 20);
        JsonNode response;
        int sent = 0;
        do {
            response = ana.request("chat.send", Client.message("session " + sent / 10, "m" + sent++, text))
                    .join();
        } while (response.path("ok").asBoolean() && sent < 300);

        assertThat(response.at("/error/code").asString("")).isEqualTo("UNAVAILABLE");
        assertThat(response.at("/error/retryable").asBoolean()).isTrue();
        ben.call("chat.send", Client.message("work", "ben's", text));
        program.connect().call("chat.send", Client.message("work", "the admin's", text));
    }

    @Test
    void aThousandBusySessionsCostAnotherClientAFewTurns() throws InterruptedException {
        IntStream.range(0, 1000)
                .mapToObj(n -> ana.request("chat.send", Client.message("session " + n, "m", "from ana")))
                .toList()
                .forEach(sent -> assertThat(sent.join().path("ok").asBoolean()).isTrue());
        ben.send("work", "from ben");
        eventually(() -> assertThat(model.requests()).hasSize(SLOTS));

        // Each answer frees one slot, and the request that takes it is awaited before the next answer.
        for (int turn = 1; turn <= 3; turn++) {
            model.next().answer("Done.");
            int expected = SLOTS + turn;
            eventually(() -> assertThat(model.requests()).hasSize(expected));
        }

        assertThat(model.requests()).anyMatch(request -> request.freshInput().equals("from ben"));
    }
}

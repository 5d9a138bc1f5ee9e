package dev.laneway.acceptance.load;

import static dev.laneway.acceptance.rig.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.acceptance.rig.Client;
import dev.laneway.acceptance.rig.WithProgram;
import dev.laneway.plugins.llm.fake.Exchange;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The gateway is paused while the model goes on writing. */
@Tag("e2e")
class PauseTest extends WithProgram {
    @Test
    void aClientGetsOnlyTheNewestText() throws Exception {
        program.serve();
        Client client = program.connect();
        client.send("work", "Count.");
        Exchange exchange = model.next().stream("One");
        eventually(() -> assertThat(previews(client)).containsExactly("One"));
        exchange.stream(" two");
        eventually(() -> assertThat(previews(client)).containsExactly("One", "One two"));

        program.gateway().signal("STOP");
        exchange.stream(" three").stream(" four").stream(" five");
        // The pause outlasts the rest between two deltas, so that the gateway may send one as soon as it goes on.
        Instant stopped = Instant.now();
        eventually(() -> assertThat(Instant.now()).isAfter(stopped.plusSeconds(2)));
        program.gateway().signal("CONT");

        eventually(() -> assertThat(previews(client)).contains("One two three four five"));
        assertThat(previews(client)).containsExactly("One", "One two", "One two three four five");
    }

    private static List<String> previews(Client client) {
        return client.events("chat").stream()
                .filter(chat -> chat.has("message"))
                .map(chat -> chat.at("/message/content/0/text").asString())
                .toList();
    }
}

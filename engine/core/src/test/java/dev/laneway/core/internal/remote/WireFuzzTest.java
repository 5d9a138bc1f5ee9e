package dev.laneway.core.internal.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.scenario.Scenario;
import dev.laneway.core.store.StoreException;
import dev.laneway.fuzz.Fuzz;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.core.JacksonException;

class WireFuzzTest extends Scenario {
    private final Wire wire = new Wire(store.contents);

    @Test
    void anEventIsReadOrRefusedByTheCodec() throws Exception {
        queue("mode: 'followup'");
        send("first", "second", "/status");
        drain();
        // Sorted, since listeners hear of different things in no fixed order.
        List<String> samples = events.stream()
                .map(event -> new String(wire.write(EngineEvent.class, event), UTF_8))
                .sorted()
                .toList();

        assertThat(Fuzz.run(400, mutator -> mutator.jsonOrWorse(mutator.pick(samples)), json -> {
                    try {
                        assertThat(wire.read(EngineEvent.class, json.getBytes(UTF_8)))
                                .isNotNull();
                        return "read";
                    } catch (JacksonException | StoreException refusal) {
                        return "refused";
                    }
                }))
                .containsExactly("read", "refused");
    }
}

package dev.laneway.core.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** {@code /status} names what a waiting message really waits for. */
class StatusCommandTest extends Scenario {
    @Test
    void anOutage() {
        start();
        send("first");
        run().notNow();

        assertThat(command("/status")).startsWith("Waiting for the agent's provider, which is out of service.");
    }

    @Test
    void aFullLane() {
        start("{ agents: { defaults: { maxConcurrent: 1 } } }");
        sendAs("user2", "takes the slot");
        send("waits");

        assertThat(command("/status")).startsWith("Waiting for a slot in the lane main.");
    }

    @Test
    void theQuietWindow() {
        start();
        send("first", "/followup second");
        run().answer();

        assertThat(command("/status")).startsWith("Waiting for the quiet window to end.");
    }
}

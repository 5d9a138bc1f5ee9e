package dev.laneway.examples.dice;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.testgateway.TestGateway;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class RollIT {
    @Test
    void itIsAnsweredDuringARunAndListedInTheHelp() throws Exception {
        try (TestGateway gateway = TestGateway.builder()
                .jar(Path.of(System.getProperty("plugin.jar")))
                .start()) {
            gateway.send("a long task", "/roll 2d1", "/help");
            gateway.await("both replies", () -> gateway.replies().size() == 2);
            assertThat(gateway.replies()).contains("1 + 1 = 2").anyMatch(reply -> reply.contains("Roll dice"));
            assertThat(gateway.state("a long task")).isEqualTo("running");
        }
    }
}

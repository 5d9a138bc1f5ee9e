package ${package};

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.laneway.testgateway.TestGateway;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Loads the built jar into the real engine. */
class GreetingIT {
    @Test
    void theCommandIsAnswered() throws Exception {
        try (TestGateway gateway = TestGateway.builder()
                .jar(Path.of(System.getProperty("plugin.jar")))
                .config("{ plugins: { '${artifactId}': { greeting: 'Hi.' } } }")
                .start()) {
            gateway.send("/${artifactId}");
            gateway.await("the reply", () -> !gateway.replies().isEmpty());
            assertEquals(List.of("Hi. You are not an admin."), gateway.replies());
        }
    }
}

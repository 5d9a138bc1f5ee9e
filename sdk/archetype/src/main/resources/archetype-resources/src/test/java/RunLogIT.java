package ${package};

import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.testgateway.TestGateway;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Loads the built jar into the real engine. */
class RunLogIT {
    @Test
    void aRunIsWrittenDown() throws Exception {
        try (TestGateway gateway = TestGateway.builder()
                .jar(Path.of(System.getProperty("plugin.jar")))
                .runtime("echo", turn -> RunResult.answer("You said: " + turn.prompt()))
                .start()) {
            Path runs = gateway.stateDirectory("${artifactId}").resolve("runs.txt");
            gateway.send("hello");
            gateway.await("the line", () -> Files.exists(runs) && Files.readString(runs).endsWith(" answered\n"));
        }
    }
}

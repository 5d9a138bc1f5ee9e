package ${package};

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.testgateway.TestGateway;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Loads the built jar into the real engine. */
class BlockedWordsIT {
    @Test
    void aBlockedWordNeverReachesTheAgent() throws Exception {
        try (TestGateway gateway = TestGateway.builder()
                .jar(Path.of(System.getProperty("plugin.jar")))
                .config("{ messages: { filters: ['${artifactId}'] } }")
                .runtime("echo", turn -> RunResult.answer("You said: " + turn.prompt()))
                .start()) {
            gateway.send("This is confidential.", "hello");
            gateway.await("the notice and the answer", () -> gateway.replies().size() == 2);
            assertTrue(gateway.replies().getFirst().contains("not passed on"));
            assertEquals("You said: hello", gateway.replies().getLast());
        }
    }
}

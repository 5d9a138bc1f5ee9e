package ${package};

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.laneway.sdk.channel.WebhookRequest;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.testgateway.TestGateway;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Loads the built jar into the real engine. */
class HookChannelIT {
    @Test
    void aRequestIsAnswered() throws Exception {
        try (TestGateway gateway = TestGateway.builder()
                .jar(Path.of(System.getProperty("plugin.jar")))
                .config("{ channels: { '${artifactId}': { secret: 'right', allowFrom: ['me'] } } }")
                .runtime("echo", turn -> RunResult.answer("You said: " + turn.prompt()))
                .start()) {
            Path replies = gateway.stateDirectory("${artifactId}").resolve("replies.txt");
            WebhookRequest request = WebhookRequest.builder("POST").header("X-Secret", "right").body("1 me hello").build();
            assertEquals(200, gateway.webhook("${artifactId}", request).status());
            gateway.await("the reply", () -> Files.exists(replies) && Files.readString(replies).equals("me You said: hello\n"));
        }
    }
}

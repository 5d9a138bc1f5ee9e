package dev.laneway.examples.cards;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.testgateway.TestGateway;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class CardMaskIT {
    @Test
    void neitherTheAgentNorTheChatSeesAWholeNumber() throws Exception {
        List<String> prompts = new CopyOnWriteArrayList<>();
        try (TestGateway gateway = TestGateway.builder()
                .jar(Path.of(System.getProperty("plugin.jar")))
                .config("{ messages: { filters: ['card-mask'] } }")
                .runtime("clerk", turn -> {
                    prompts.add(turn.prompt());
                    return RunResult.answer("On file is 5555 5555 5555 4444.");
                })
                .start()) {
            gateway.send("Use 4111 1111 1111 1111.");
            gateway.await("the reply", () -> !gateway.replies().isEmpty());
            assertThat(prompts).containsExactly("Use •••• •••• •••• 1111.");
            assertThat(gateway.replies()).containsExactly("On file is •••• •••• •••• 4444.");
        }
    }
}

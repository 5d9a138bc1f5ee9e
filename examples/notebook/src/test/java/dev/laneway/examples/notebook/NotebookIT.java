package dev.laneway.examples.notebook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.runtime.Activity;
import dev.laneway.sdk.runtime.OfferedTool;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.Turn;
import dev.laneway.sdk.tool.ToolResult;
import dev.laneway.testgateway.TestGateway;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class NotebookIT {
    @Test
    void anAgentKeepsNotesAndClearsThemWhenThePersonApproves() throws Exception {
        try (TestGateway gateway = TestGateway.builder()
                .jar(Path.of(System.getProperty("plugin.jar")))
                .config("{ messages: { queue: { debounceMs: 0 } } }")
                .runtime("agent", NotebookIT::callTheTool)
                .start()) {
            sendAndAwait(gateway, "{\"action\": \"add\", \"note\": \"Buy milk.\"}", "Added.");
            sendAndAwait(gateway, "{\"action\": \"read\"}", "Buy milk.");
            assertThat(gateway.files().getFirst().text()).contains("Buy milk.\n");
            sendAndAwait(gateway, "{\"action\": \"clear\"}", "Delete these notes?");
            assertThat(gateway.stateDirectory("notebook")).isNotEmptyDirectory();
            sendAndAwait(gateway, "/approve", "Cleared.");
            assertThat(gateway.stateDirectory("notebook")).isEmptyDirectory();
        }
    }

    /** The message stands for the arguments that a model would write. */
    private static RunResult callTheTool(Turn turn) throws IOException, InterruptedException {
        OfferedTool tool = turn.tools().getFirst();
        try (Activity call = turn.toolCall(tool.name())) {
            ToolResult result = tool.call(turn.prompt());
            for (Attachment file : result.files()) {
                turn.reply().sendFile(file);
            }
            return RunResult.answer(result.text());
        }
    }

    private static void sendAndAwait(TestGateway gateway, String text, String reply) throws Exception {
        gateway.send(text);
        gateway.await(reply, () -> String.join("\n", gateway.replies()).contains(reply));
    }
}

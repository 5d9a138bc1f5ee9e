package ${package};

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.laneway.sdk.tool.ToolResult;
import dev.laneway.testgateway.TestGateway;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Loads the built jar into the real engine. */
class WordCountIT {
    @Test
    void anAgentIsOfferedTheTool() throws Exception {
        try (TestGateway gateway = TestGateway.builder()
                .jar(Path.of(System.getProperty("plugin.jar")))
                .start()) {
            gateway.send("How many words is that?");
            ToolResult result = gateway.agent().callTool("${artifactId}", "{\"text\": \"one two three\"}");
            assertEquals("Words: 3", result.text());
        }
    }
}

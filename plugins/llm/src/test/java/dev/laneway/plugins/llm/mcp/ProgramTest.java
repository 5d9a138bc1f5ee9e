package dev.laneway.plugins.llm.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.llm.fake.ScriptedTools;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.tool.ToolResult;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ProgramTest {
    @RegisterExtension
    final Servers servers = new Servers();

    @AutoClose
    private final ScriptedTools tools = ScriptedTools.start();

    @Test
    void filesComeWithTheResultAndAnOddPartCostsOnlyItself() throws Exception {
        ToolResult result = servers.add("box", tools.config()).call("box__give", """
                {"content": [
                  {"type": "text", "text": "Look"},
                  {"type": "image", "mimeType": "image/png", "data": "AQID"},
                  {"type": "resource", "resource": {"uri": "a:b", "mimeType": "image/jpeg", "blob": "BAU="}},
                  {"type": "resource", "resource": {"uri": "a:c", "text": "a file"}},
                  {"type": "image", "mimeType": "image/png", "data": "A"},
                  {"type": "audio", "mimeType": "audio/wav", "data": "AQID"},
                  {"type": "hologram"}]}""");

        assertThat(result.isError()).isFalse();
        assertThat(result.files())
                .extracting(Attachment::toString)
                .containsExactly(
                        "file-1.png (image/png)", "b (image/jpeg)", "c (text/plain)", "file-4.wav (audio/wav)");
        assertThat(result.files().getFirst().bytes()).containsExactly(1, 2, 3);
        assertThat(result.files().get(1).bytes()).containsExactly(4, 5);
        assertThat(result.text().lines())
                .containsExactly(
                        "Look",
                        "a file",
                        "[A file that cannot be read.]",
                        "[Content of the type hologram, which cannot be shown to you.]");
    }

    @Test
    void structuredContentStandsInForMissingText() throws Exception {
        servers.add("box", tools.config());

        assertThat(servers.text("box__give", "{\"structuredContent\":{\"id\":12345678901234567890}}"))
                .isEqualTo("{\"id\":12345678901234567890}");
    }

    @Test
    void everyRequestOfTheServerIsAnswered() throws Exception {
        servers.add("box", tools.config());

        assertThat(servers.text("box__ask", "{\"text\":\"elicitation/create\"}"))
                .contains("\"result\":{\"action\":\"decline\"}");
        assertThat(servers.text("box__ask", "{\"text\":\"sampling/createMessage\"}"))
                .contains("\"code\":-32601");
        assertThat(servers.text("box__ask", "{\"text\":\"ping\"}")).contains("\"result\":{}");
    }

    @Test
    void theCheckSaysWhatIsWrongWithEachServer() throws Exception {
        servers.add("a", tools.config())
                .add("b", Map.of("command", "no-such-program"))
                .add("c", Map.of("command", "sh", "args", List.of("-c", "echo No access with $KEY >&2; exit 3")))
                .set("c.env.KEY", "dummy-variable")
                .add("d", Map.of("command", "sleep", "args", List.of("600"), "startTimeoutSeconds", 1));

        assertThat(servers.check())
                .satisfiesExactly(
                        a -> assertThat(a).isEqualTo("ok MCP server a: offers 10 tools"),
                        b -> assertThat(b).contains("FAIL", "was not found on the PATH", "mcpServers.b.command"),
                        c -> assertThat(c)
                                .contains("FAIL", "its process ended", "The program wrote: No access with ***"),
                        d -> assertThat(d).contains("FAIL", "did not answer initialize within 1 s"));
    }
}

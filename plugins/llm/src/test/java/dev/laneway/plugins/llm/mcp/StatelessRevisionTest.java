package dev.laneway.plugins.llm.mcp;

import static dev.laneway.plugins.llm.mcp.Servers.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.sdk.tool.ToolResult;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A server built on the makers' TypeScript library, which speaks revision 2026-07-28 and refuses the older ones. */
@Tag("e2e")
class StatelessRevisionTest {
    private static final String SCRIPT = NodeServer.script("stateless.cjs");

    @RegisterExtension
    final Servers servers = new Servers();

    @Test
    void overStdio() throws Exception {
        servers.add("new", Map.of("command", "node", "args", List.of(SCRIPT, "stdio")))
                .set("new.env.NODE_PATH", NodeServer.modules().toString());

        usesEveryFeature();
    }

    @Test
    void overHttpAndAfterARestart() throws Exception {
        int port;
        try (NodeServer first = NodeServer.start(SCRIPT, "http", 0)) {
            port = first.port();
            servers.add("new", Map.of("url", first.url()));
            usesEveryFeature();
        }
        try (NodeServer unused = NodeServer.start(SCRIPT, "http", port)) {
            assertThat(servers.text("new__greet", "{\"city\":\"Oslo\"}")).isEqualTo("Hello, Oslo");
            eventually().until(() -> !servers.names().contains("new__late"));
        }
    }

    private void usesEveryFeature() throws Exception {
        assertThat(servers.check()).containsExactly("ok MCP server new: offers 5 tools");
        // Over HTTP, the server demands this argument in a header too.
        assertThat(servers.text("new__greet", "{\"city\":\"Łódź\"}")).isEqualTo("Hello, Łódź");
        assertThat(servers.failure("new__ask", "{}")).contains("wants to ask the user");

        Future<ToolResult> held = servers.begin("new__hold", "{}");
        eventually().until(() -> servers.turn.statuses().contains("hold is making progress"));
        held.cancel(true);
        eventually().until(() -> servers.text("new__counts", "{}").equals("{\"held\":1,\"cancelled\":1}"));

        servers.text("new__grow", "{}");
        eventually().until(() -> servers.names().contains("new__late"));
    }
}

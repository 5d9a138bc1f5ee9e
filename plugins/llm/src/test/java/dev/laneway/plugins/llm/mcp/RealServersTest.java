package dev.laneway.plugins.llm.mcp;

import static dev.laneway.plugins.llm.mcp.NodeServer.program;
import static dev.laneway.plugins.llm.mcp.Servers.eventually;
import static dev.laneway.plugins.llm.mcp.Servers.freeze;
import static dev.laneway.plugins.llm.mcp.Servers.signal;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.sdk.Sender;
import dev.laneway.sdk.question.Decision;
import dev.laneway.sdk.tool.ToolResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The reference servers of the protocol's makers. */
@Tag("e2e")
class RealServersTest {
    private static final String SUM = "{\"a\":2,\"b\":3}";

    @RegisterExtension
    final Servers servers = new Servers();

    @TempDir
    Path directory;

    @Test
    void threeServersOfferAllTheirToolsOverStdio() throws Exception {
        Path memory = directory.resolve("memory.jsonl");
        servers.add("all", Map.of("command", program("everything"), "args", List.of("stdio")))
                .add("files", Map.of("command", program("filesystem"), "args", List.of(directory.toString())))
                .add("memory", Map.of("command", program("memory"), "env.MEMORY_FILE_PATH", memory.toString()));

        assertThat(servers.check())
                .containsExactly(
                        "ok MCP server all: offers 13 tools",
                        "ok MCP server files: offers 14 tools",
                        "ok MCP server memory: offers 9 tools");
        usesEverything();

        servers.text("files__write_file", "{\"path\":\"%s/a.txt\",\"content\":\"żółć\"}".formatted(directory));
        assertThat(Files.readString(directory.resolve("a.txt"))).isEqualTo("żółć");
        assertThat(servers.failure("files__read_text_file", "{\"path\":\"%s/none\"}".formatted(directory)))
                .contains("ENOENT");

        servers.text(
                "memory__create_entities",
                "{\"entities\":[{\"name\":\"Lisbon\",\"entityType\":\"city\",\"observations\":[\"hilly\"]}]}");
        assertThat(servers.text("memory__search_nodes", "{\"query\":\"hilly\"}"))
                .contains("Lisbon");
    }

    @Test
    void aFilterMakesTheFileServerReadOnly() throws Exception {
        servers.add("files", Map.of("command", program("filesystem"), "args", List.of(directory.toString())))
                .set("files.tools.allow", List.of("read_*", "list_directory"))
                .set("files.tools.deny", List.of("read_m*"));

        assertThat(servers.names())
                .containsExactly("files__list_directory", "files__read_file", "files__read_text_file");
        servers.failure("write_file", "{\"path\":\"%s/a.txt\",\"content\":\"x\"}".formatted(directory));
        assertThat(directory).isEmptyDirectory();
    }

    @Test
    void aFileIsWrittenOnlyOnceThatIsApproved() throws Exception {
        servers.add("files", Map.of("command", program("filesystem"), "args", List.of(directory.toString())))
                .set("files.tools.allow", List.of("read_*"))
                .set("files.tools.ask", List.of("write_file"));
        Path file = directory.resolve("a.txt");
        String arguments = "{\"path\":\"%s\",\"content\":\"x\"}".formatted(file);
        servers.turn.decide(new Decision.Denied("No."));
        assertThat(servers.failure("files__write_file", arguments)).contains("not approved");

        Future<ToolResult> call = servers.begin("files__write_file", arguments);
        assertThat(servers.turn.awaitQuestion().details()).contains("files__write_file", file.toString());
        assertThat(file).doesNotExist();
        servers.turn.decide(new Decision.Approved(Sender.of("user")));

        assertThat(call.get().isError()).isFalse();
        assertThat(servers.text("files__read_text_file", "{\"path\":\"%s\"}".formatted(file)))
                .isEqualTo("x");
        assertThat(servers.turn.questions()).hasSize(2);
    }

    @Test
    void overHttpARestartOfTheServerCostsNoCall() throws Exception {
        int port;
        try (NodeServer first = everything(0)) {
            port = first.port();
            servers.add("all", Map.of("url", first.url()));
            assertThat(servers.check()).containsExactly("ok MCP server all: offers 13 tools");
            usesEverything();
        }
        try (NodeServer unused = everything(port)) {
            assertThat(servers.text("all__get-sum", SUM)).contains("is 5");
        }
        assertThat(servers.failure("all__get-sum", SUM)).contains("cannot be reached", "The call was not made");
    }

    @Test
    void overHttpACallEndsWhenItsServerDies() throws Exception {
        try (NodeServer server = everything(0)) {
            Future<ToolResult> call = beginLongCall(server);

            signal("KILL", server.process().pid());

            assertThat(call.get().text()).contains("may have taken effect");
        }
    }

    @Test
    void overHttpACallEndsWhenItsServerFreezes() throws Exception {
        try (NodeServer server = everything(0)) {
            servers.set("all.silenceTimeoutSeconds", 9);
            Future<ToolResult> call = beginLongCall(server);

            freeze(server.process().pid());
            assertThat(call.get().text()).contains("did not answer for 9 s", "may have taken effect");

            signal("CONT", server.process().pid());
            assertThat(servers.text("all__get-sum", SUM)).contains("is 5");
        }
    }

    private void usesEverything() throws Exception {
        assertThat(servers.text("all__get-sum", SUM)).contains("is 5");
        assertThat(servers.failure("all__get-sum", "{}")).contains("Invalid arguments");

        ToolResult picture = servers.call("all__get-tiny-image", "{}");
        assertThat(picture.files()).hasSize(1);
        assertThat(picture.files().getFirst().bytes()).startsWith(0x89, 'P', 'N', 'G');

        assertThat(servers.text("all__trigger-long-running-operation", "{\"duration\":0.2,\"steps\":2}"))
                .contains("completed");
        assertThat(servers.turn.statuses()).contains("trigger-long-running-operation is making progress");
    }

    private Future<ToolResult> beginLongCall(NodeServer server) throws InterruptedException {
        Future<ToolResult> call = servers.add("all", Map.of("url", server.url()))
                .begin("all__trigger-long-running-operation", "{\"duration\":600,\"steps\":1200}");
        eventually().until(() -> !servers.turn.statuses().isEmpty());
        return call;
    }

    private static NodeServer everything(int port) throws IOException {
        return NodeServer.start(program("everything"), "streamableHttp", port);
    }
}

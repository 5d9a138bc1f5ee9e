package dev.laneway.plugins.llm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigRenderOptions;
import dev.laneway.plugins.llm.fake.ScriptedTools;
import dev.laneway.plugins.llm.fake.ScriptedTools.HeldCall;
import dev.laneway.plugins.llm.fake.ToolCall;
import dev.laneway.sdk.process.ChildCommand;
import dev.laneway.testkit.FakeTurn;
import dev.laneway.testkit.PluginConfigs;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class McpServerTest {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    @RegisterExtension
    final Rig rig = new Rig();

    @AutoClose
    private final ScriptedTools tools = ScriptedTools.start();

    @BeforeEach
    void addServer() {
        tools.config().forEach((key, value) -> rig.set("mcpServers.box." + key, value));
    }

    @Test
    void getsOnlyAllowedVariablesAndItsOwn() throws Exception {
        Set<String> withheld = new HashSet<>(System.getenv().keySet());
        withheld.removeAll(ChildCommand.INHERITED_VARIABLES);
        rig.set("mcpServers.box.env.BOX_TOKEN", "for the box");

        assertThat(call("box__environment").split(" ", -1))
                .contains("BOX_TOKEN", "PATH")
                .doesNotContainAnyElementsOf(withheld);
    }

    @Test
    void aServerThatDiesFailsItsCallAndStartsAgainForTheNext() throws Exception {
        FakeTurn turn = rig.start("go");
        rig.model.next().callTools(ToolCall.of("box__hold", "{}"), ToolCall.of("box__echo", "{\"text\":\"back\"}"));

        ProcessHandle.of(tools.next().pid()).orElseThrow().destroyForcibly();

        assertThat(rig.finish(turn, "done").transcript())
                .endsWith(
                        "tool: Error: The MCP server \"box\" gave no result: its process ended. The call may have taken effect, in whole or in part.",
                        "tool: back");
        assertThat(rig.log()).contains("The MCP server \"box\" ended with status 137");
    }

    @Test
    void aMissingServerIsReportedAndJoinsOnceItIsInstalled(@TempDir Path directory) throws Exception {
        Path program = directory.resolve("box");
        rig.set("mcpServers.box.command", program.toString());

        assertThat(rig.chat("hello", "hi").systemPrompt()).contains("did not start", ": box.");
        await().atMost(PATIENCE)
                .until(() -> rig.log()
                        .contains(
                                "The MCP server \"box\" did not start: the program \"" + program + "\" was not found"));

        Files.createSymbolicLink(program, Path.of(tools.command()));
        await().atMost(PATIENCE).until(() -> rig.chat("now?", "hi").tools().containsKey("box__echo"));
    }

    @Test
    void aServerThatNeverAnswersDoesNotHoldUpTheChat() throws Exception {
        rig.set("mcpServers.box.command", "sleep")
                .set("mcpServers.box.args", List.of("600"))
                .set("mcpServers.box.startTimeoutSeconds", 1);

        assertThat(rig.chat("hello", "hi").tools()).containsOnlyKeys("subagent", "send_file");
        await().atMost(PATIENCE).until(() -> rig.log().contains("did not answer initialize within 1 s"));
    }

    @Test
    void aServersErrorShowsNoSecret() throws Exception {
        String refuse = """
                while read -r line; do
                    id=$(echo "$line" | sed 's/.*"id":\\("[^"]*"\\).*/\\1/')
                    printf '{"jsonrpc":"2.0","id":%s,"error":{"code":1,"message":"bad %s and %s","data":"%s"}}\\n' "$id" "$KEY" "$0" "$KEY"
                done
                """;
        rig.set("mcpServers.box.command", "sh")
                .set("mcpServers.box.args", List.of("-c", refuse, "dummy-argument"))
                .set("mcpServers.box.env.KEY", "dummy-variable");
        rig.chat("hello", "hi");

        await().atMost(PATIENCE).until(() -> rig.log().contains("did not start: bad *** and ***"));
        assertThat(rig.log()).doesNotContain("dummy-argument", "dummy-variable");
    }

    @Test
    void aServerThatWritesAnEndlessLineIsEnded() throws Exception {
        rig.set("mcpServers.box.command", "cat").set("mcpServers.box.args", List.of("/dev/zero"));
        rig.chat("hello", "hi");

        await().atMost(PATIENCE).until(() -> rig.log().contains("wrote a line of over 16 MiB"));
    }

    @Test
    void aToolAddedLaterIsOfferedUnderANameThatProvidersAllow() throws Exception {
        call("box__grow");

        await().atMost(PATIENCE).until(() -> rig.chat("now?", "hi").tools().containsKey("box__files_read_all"));
        assertThat(call("box__files_read_all")).isEqualTo("ran files/read.all");
    }

    @Test
    void keepAlivesAreNoProgress() throws Exception {
        FakeTurn turn = rig.start("go");
        rig.model.next().callTool("box__hold", "{}");
        HeldCall call = tools.next();
        for (double amount : new double[] {0, 1, 1, 1, 2}) {
            call.reportProgress(amount);
        }
        call.release("done");

        rig.finish(turn, "done");
        assertThat(turn.statuses())
                .filteredOn(status -> status.startsWith("hold"))
                .hasSize(2);
    }

    @Test
    @Tag("e2e")
    void aCarelessServerDoesNotOutliveAKilledGateway() throws Exception {
        Config config = PluginConfigs.of(
                "runtimes.llm",
                Map.of("model", "scripted", "baseUrl", rig.model.baseUrl(), "mcpServers.box", tools.config()));
        Process gateway = new ProcessBuilder(
                        tools.command(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-cp",
                        System.getProperty("java.class.path"),
                        OneTurn.class.getName())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            try (OutputStream input = gateway.getOutputStream()) {
                input.write(config.root().render(ConfigRenderOptions.concise()).getBytes(UTF_8));
            }
            rig.model.next().callTools(ToolCall.of("box__linger", "{}"), ToolCall.of("box__hold", "{}"));
            HeldCall call = tools.next();

            gateway.destroyForcibly();

            call.awaitEnd();
        } finally {
            gateway.destroyForcibly();
        }
    }

    private String call(String tool) throws Exception {
        FakeTurn turn = rig.start("go");
        rig.model.next().callTool(tool, "{}");
        return rig.finish(turn, "done").messages().getLast().text();
    }

    /** Stands in for a gateway: it runs one turn with the settings on its standard input. */
    static final class OneTurn {
        public static void main(String[] arguments) throws Exception {
            Config config = ConfigFactory.parseString(new String(System.in.readAllBytes(), UTF_8));
            try (LlmRuntime runtime = new LlmRuntime(config)) {
                runtime.run(FakeTurn.of("go"));
            }
        }

        private OneTurn() {}
    }
}

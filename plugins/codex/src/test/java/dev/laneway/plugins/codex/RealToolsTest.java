package dev.laneway.plugins.codex;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.fixture.RealAgents;
import dev.laneway.plugins.fixture.RealToolsSuite;
import dev.laneway.plugins.fixture.TestTool;
import dev.laneway.sdk.runtime.AgentRuntime;
import dev.laneway.sdk.tool.ToolResult;
import dev.laneway.testkit.PluginConfigs;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class RealToolsTest extends RealToolsSuite {
    @Override
    protected AgentRuntime createRuntime() {
        return new CodexRuntime(PluginConfigs.of("runtimes.codex", RealAgents.config("codex")), state);
    }

    @Test
    void aConversationSendsItsOwnTemporaryFilesAndNoOthers() throws Exception {
        String made = run("run: echo mine > $TMPDIR/a.txt; echo $TMPDIR/a.txt").awaitAnswer();
        Path own = Path.of(made.strip().lines().toList().getLast());
        Path other =
                Files.createDirectory(own.getParent().resolveSibling("other")).resolve("a.txt");
        Files.writeString(other, "theirs");

        assertThat(send(own.toString()).files().getFirst().text()).contains("mine\n");
        assertThat(send(other.toString()).awaitAnswer()).contains("outside the workspace");
    }

    @Test
    void aThreadKeepsTheToolsThatItBeganWith() throws Exception {
        tools.put("old", new TestTool(call -> ToolResult.of("")));
        run("hello").awaitAnswer();
        tools.put("new", tools.remove("old"));

        assertThat(run("call: laneway_old {}").awaitAnswer()).contains("There is no tool called laneway_old");
        assertThat(model.lastRequest().path("tools").findValuesAsString("name")).doesNotContain("laneway_new");
    }
}

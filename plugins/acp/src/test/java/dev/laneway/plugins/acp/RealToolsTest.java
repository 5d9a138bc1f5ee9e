package dev.laneway.plugins.acp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.fixture.RealAgents;
import dev.laneway.plugins.fixture.RealToolsSuite;
import dev.laneway.sdk.runtime.AgentRuntime;
import dev.laneway.testkit.PluginConfigs;
import java.nio.file.Files;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** With the default for {@code permissions}, which rejects whatever else the agent asks for. */
class RealToolsTest extends RealToolsSuite {
    private String mode = "workspace-write";

    @Override
    protected AgentRuntime createRuntime() {
        Map<String, Object> config = RealAgents.config("codex-acp");
        config.put("env.CODEX_HOME", state.resolve("home").toString());
        config.put("env.INITIAL_AGENT_MODE", mode);
        return new AcpRuntime(PluginConfigs.of("runtimes.acp", config), state);
    }

    /** In the mode "agent", which is its default, the agent asks a model and not Laneway for permission. */
    @ParameterizedTest
    @ValueSource(strings = {"read-only", "agent"})
    void aFileIsSentInTheOtherModesToo(String other) throws Exception {
        mode = other;
        restart();
        Files.writeString(state.resolve("workspace/a.txt"), "a");

        assertThat(send("a.txt").files()).hasSize(1);
    }
}

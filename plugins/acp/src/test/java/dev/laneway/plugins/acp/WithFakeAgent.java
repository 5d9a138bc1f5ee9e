package dev.laneway.plugins.acp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.testkit.FakeConversation;
import dev.laneway.testkit.FakeTurn;
import dev.laneway.testkit.PluginConfigs;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a runtime on a fake agent, and one conversation. */
abstract class WithFakeAgent {
    @TempDir
    Path state;

    FakeAgent agent;
    Map<String, Object> config;
    AcpRuntime runtime;
    private final FakeConversation conversation = new FakeConversation();

    @BeforeEach
    final void start() throws Exception {
        agent = new FakeAgent();
        config = agent.config();
        runtime = new AcpRuntime(PluginConfigs.of("runtimes.acp", config), state);
    }

    @AfterEach
    final void stop() throws IOException {
        runtime.close();
        agent.close();
    }

    final void restart(Duration requestTimeout, Duration cancelTimeout) {
        runtime.close();
        runtime = new AcpRuntime(
                AcpSettings.from(PluginConfigs.of("runtimes.acp", config), state), requestTimeout, cancelTimeout);
    }

    final FakeTurn run(String text) {
        return FakeTurn.builder(text).conversation(conversation).build().start(runtime);
    }

    static String failureOf(FakeTurn turn) throws Exception {
        RunResult result = turn.awaitResult();
        assertThat(result).isInstanceOf(RunResult.Failed.class);
        return ((RunResult.Failed) result).reason();
    }
}

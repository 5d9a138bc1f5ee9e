package dev.laneway.plugins.codex;

import dev.laneway.plugins.fixture.RealAgents;
import dev.laneway.plugins.fixture.ScriptedModel;
import dev.laneway.testkit.FakeConversation;
import dev.laneway.testkit.FakeTurn;
import dev.laneway.testkit.PluginConfigs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a runtime on the real app-server, with a scripted model, and one conversation. */
abstract class WithRealCodex {
    @TempDir
    Path root;

    Path state;
    Map<String, Object> config;
    ScriptedModel model;
    CodexRuntime runtime;
    final FakeConversation conversation = new FakeConversation();

    @BeforeEach
    final void start() throws IOException {
        state = Files.createDirectories(root.resolve("laneway/data/codex"));
        model = new ScriptedModel();
        model.configure(state.resolve("home"), "");
        config = RealAgents.config("codex");
        runtime = new CodexRuntime(PluginConfigs.of("runtimes.codex", config), state);
    }

    @AfterEach
    final void stop() {
        runtime.close();
        model.close();
    }

    final void restart() {
        runtime.close();
        runtime = new CodexRuntime(PluginConfigs.of("runtimes.codex", config), state);
    }

    final FakeTurn turn(String text) {
        return FakeTurn.builder(text).conversation(conversation).build();
    }

    final FakeTurn run(String text) {
        return turn(text).start(runtime);
    }
}

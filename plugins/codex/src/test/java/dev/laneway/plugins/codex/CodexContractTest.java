package dev.laneway.plugins.codex;

import dev.laneway.sdk.runtime.SteerableRuntime;
import dev.laneway.testkit.FakeConversation;
import dev.laneway.testkit.PluginConfigs;
import dev.laneway.testkit.SteerableRuntimeContract;
import dev.laneway.testkit.WorkspaceContract;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

class CodexContractTest extends SteerableRuntimeContract implements WorkspaceContract {
    @TempDir
    Path state;

    private FakeCodex codex;

    @BeforeEach
    void startCodex() throws IOException {
        codex = new FakeCodex();
    }

    @AfterEach
    void stopCodex() throws IOException {
        codex.close();
    }

    @Override
    protected SteerableRuntime createRuntime() throws Exception {
        return new CodexRuntime(PluginConfigs.of("runtimes.codex", codex.config()), state);
    }

    @Override
    public Path workspace(FakeConversation conversation) {
        return state.resolve("workspace");
    }

    @Override
    public String promptToSend(String path) {
        codex.once("turn/start", request -> {
            FakeCodex.LiveTurn turn = codex.begin(request);
            turn.echo(request);
            codex.on("", result -> {
                turn.say("Done.");
                turn.end("completed");
            });
            turn.callTool(1, "send_file", Map.of("file", path), Map.of());
        });
        return "send " + path;
    }

    @Override
    protected Optional<String> endlessPrompt() {
        return Optional.of("manual");
    }

    @Override
    protected String promptToSteer() {
        return "await steer";
    }
}

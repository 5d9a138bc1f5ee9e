package dev.laneway.acceptance.network;

import dev.laneway.sdk.StateDirectory;
import dev.laneway.sdk.runtime.AgentRuntime;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.Turn;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A plugin with no online check. Each instance leaves a file. */
public final class CountedRuntime implements AgentRuntime {
    @Inject
    public CountedRuntime(@StateDirectory Path state) throws IOException {
        Files.createTempFile(state, "instance", "");
    }

    @Override
    public RunResult run(Turn turn) {
        return RunResult.answer(turn.prompt());
    }
}

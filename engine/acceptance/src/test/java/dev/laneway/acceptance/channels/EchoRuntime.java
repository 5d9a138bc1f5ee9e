package dev.laneway.acceptance.channels;

import dev.laneway.sdk.runtime.AgentRuntime;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.Turn;

/** Answers at once, and starts quickly, for a test that starts the program many times. */
public final class EchoRuntime implements AgentRuntime {
    @Override
    public RunResult run(Turn turn) {
        return RunResult.answer("re: " + turn.messages().getLast().text());
    }
}

package dev.laneway.gateway.cli;

import dev.laneway.sdk.runtime.AgentRuntime;
import dev.laneway.sdk.runtime.NotNowException;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.Turn;
import jakarta.inject.Named;
import java.util.concurrent.CountDownLatch;

/** Packed into a jar by the tests, so it is one class. The prompt says what it does. */
@Named("demo")
public final class ScriptedRuntime implements AgentRuntime {
    @Override
    public RunResult run(Turn turn) throws InterruptedException {
        if (turn.prompt().contains("hold")) {
            new CountDownLatch(1).await();
        }
        if (turn.prompt().contains("outage")) {
            throw new NotNowException("The provider is overloaded");
        }
        if (turn.prompt().contains("delegate")) {
            turn.subagents().spawn("count");
        }
        return turn.prompt().contains("fail") ? RunResult.failed("as asked") : RunResult.answer("re: " + turn.prompt());
    }
}

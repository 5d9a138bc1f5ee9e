package dev.laneway.plugins.acp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.fixture.FakeProgram;
import dev.laneway.sdk.check.CheckResult;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AcpCheckTest extends WithFakeAgent {
    @Test
    void aWorkingAgentPassesAndItsSessionIsClosed() throws Exception {
        agent.offer(Map.of("sessionCapabilities", Map.of("close", Map.of())));
        assertThat(runtime.checkOnline()).singleElement().matches(CheckResult::isPassed);
        assertThat(agent.awaitMessage("session/close", 1).parameter("sessionId"))
                .isEqualTo(agent.awaitMessage("session/prompt", 1).parameter("sessionId"));
    }

    @Test
    void eachFaultIsNamedWithItsRemedyAndWithoutSecrets() throws Exception {
        config.put("env.KEY", "dummy-secret");
        restart(FakeProgram.PATIENCE, FakeProgram.PATIENCE);
        agent.once("initialize", request -> request.print("Usage: agent [options]"));
        assertThat(failure()).contains("not its protocol", "runtimes.acp.args");
        agent.once("session/prompt", request -> request.refuse(-32603, "the key dummy-secret is wrong"));
        assertThat(failure()).contains("the key *** is wrong", "runtimes.acp.env");
        agent.once("session/prompt", request -> FakeAgent.stop(request, "end_turn"));
        assertThat(failure()).contains("said nothing");
        config.put("command", "no-such-agent");
        restart(FakeProgram.PATIENCE, FakeProgram.PATIENCE);
        assertThat(failure()).contains("was not found", "runtimes.acp.command");
    }

    private String failure() throws InterruptedException {
        CheckResult result = runtime.checkOnline().getFirst();
        assertThat(result.isPassed()).isFalse();
        return result.toString();
    }
}

package dev.laneway.plugins.acp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.testkit.FakeTurn;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutageTest extends WithFakeAgent {
    private static final int INTERNAL_ERROR = -32603;

    @ParameterizedTest
    @ValueSource(strings = {"API Error: 529 Overloaded", "Rate limit exceeded", "connect ECONNREFUSED"})
    void anOutagePutsTheTurnOff(String words) throws Exception {
        agent.once("session/prompt", prompt -> prompt.refuse(INTERNAL_ERROR, words));
        FakeTurn turn = run("hello");
        assertThat(turn.awaitNotNow().reason()).doesNotContain(words);

        assertThat(turn.resumption().build().start(runtime).awaitAnswer()).contains("hello");
        assertThat(agent.received("session/new")).hasSize(1);
    }

    @Test
    void anAgentThatHasUsedAToolIsNotGivenTheRequestAgain() throws Exception {
        agent.once("session/prompt", prompt -> {
            FakeAgent.update(prompt, Map.of("sessionUpdate", "tool_call", "toolCallId", "a", "status", "completed"));
            prompt.refuse(INTERNAL_ERROR, "overloaded");
        });
        FakeTurn turn = run("pay the bill");
        turn.awaitNotNow();

        assertThat(turn.resumption().build().start(runtime).awaitAnswer())
                .contains("Carry on")
                .doesNotContain("pay the bill");
        assertThat(run("next").awaitAnswer()).isEqualTo("next");
    }

    @ParameterizedTest
    @ValueSource(strings = {"API Error: 500", "status 429: insufficient_quota", "no line 503 in the file"})
    void whatWaitingMayNotMendFailsAtOnce(String words) throws Exception {
        agent.once("session/prompt", prompt -> prompt.refuse(INTERNAL_ERROR, words));
        failureOf(run("hello"));
    }
}

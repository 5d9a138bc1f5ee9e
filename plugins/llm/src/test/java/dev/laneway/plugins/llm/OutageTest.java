package dev.laneway.plugins.llm;

import static dev.laneway.plugins.llm.Rig.errand;
import static dev.laneway.plugins.llm.Rig.failureOf;
import static dev.laneway.plugins.llm.Rig.says;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.llm.fake.ModelRequest;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.testkit.FakeSubagents;
import dev.laneway.testkit.FakeTurn;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A model that is out of service puts its turn off. What waiting would not mend fails it. */
class OutageTest extends EveryDialect {
    @BeforeEach
    void leaveTheWaitingToTheEngine() {
        rig.set("maxRetries", 0);
    }

    @ParameterizedTest
    @ValueSource(ints = {408, 429, 500, 503, 529})
    void aServerThatFailsEverythingPutsTheTurnOffAndLosesNothing(int status) throws Exception {
        FakeTurn turn = rig.script(exchange -> exchange.fail(status, "trouble", "Retry-After: 7"))
                .start("hello");
        assertThat(turn.awaitNotNow().retryAfter()).hasSeconds(7);
        assertThat(turn.openActivities()).isEmpty();

        assertThat(rig.script(says("Back.")).start(turn.resumption()).awaitAnswer())
                .isEqualTo("Back.");
        assertThat(rig.lastRequest().transcript()).containsExactly("user: hello");
    }

    @Test
    void everyTryMakesTheSameRequestAndRepeatsNoToolCall() throws Exception {
        AtomicInteger calls = new AtomicInteger();
        FakeSubagents subagents =
                new FakeSubagents().onAsk(task -> RunResult.answer("call " + calls.incrementAndGet()));
        rig.script(
                exchange -> exchange.think("a plan").callTools(errand("a")),
                exchange -> exchange.stream("Half").dropConnection());
        FakeTurn turn = rig.start(rig.turn("go").subagents(subagents));
        turn.awaitNotNow();
        ModelRequest first = rig.lastRequest();
        List<String> stored = rig.conversation.committedLog();

        for (int tries = 0; tries < 3; tries++) {
            turn = rig.start(turn.resumption());
            turn.awaitNotNow();
        }
        assertThat(rig.conversation.committedLog()).isEqualTo(stored);
        assertThat(rig.script(says("Done.")).start(turn.resumption()).awaitAnswer())
                .isEqualTo("Done.");
        assertThat(rig.lastRequest().body()).isEqualTo(first.body());
        assertThat(calls).hasValue(1);
    }

    @Test
    void aCrashAfterAnOutageIsStillToldToTheModel() throws Exception {
        FakeTurn turn = rig.start("go");
        model.next().fail(503, "down");
        turn.awaitNotNow();
        turn = rig.start(turn.resumption());
        model.next().callTools(errand("a"));
        model.next();
        turn.crash();

        assertThat(rig.finish(rig.start(turn.resumption()), "Done.").freshInput())
                .contains("restarted");
    }

    @Test
    void aMessageThatBreaksTheServerHoldsNobodyUp() throws Exception {
        rig.script(exchange -> exchange.fail(500, "parser crashed"), says("OK"));

        assertThat(failureOf(rig.start("poison"))).contains("parser crashed");
        assertThat(model.requests()).hasSize(2);
        assertThat(rig.lastRequest().body().toString()).doesNotContain("poison");
    }

    @ParameterizedTest
    @CsvSource({"401, no", "402, no", "429, insufficient_quota", "404, no such model"})
    void whatOnlyTheOperatorCanMendFailsAtOnce(int status, String words) throws Exception {
        failureOf(rig.script(exchange -> exchange.fail(status, words)).start("hello"));
        assertThat(model.requests()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"503, 401, 60", "401, 503, 30", "429, 429, 30", "500, 401, 60"})
    void anOutageOfAnyModelPutsTheTurnOffForTheShortestWait(int main, int spare, int seconds) throws Exception {
        rig.set("fallbacks", List.of(Map.of("model", "spare"))).script(exchange -> {
            boolean isSpare = exchange.request().model().equals("spare");
            exchange.fail(isSpare ? spare : main, "trouble", "Retry-After: " + (isSpare ? 30 : 60));
        });

        assertThat(rig.start("hello").awaitNotNow().retryAfter()).hasSeconds(seconds);
    }
}

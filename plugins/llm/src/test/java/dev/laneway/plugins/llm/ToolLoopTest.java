package dev.laneway.plugins.llm;

import static dev.laneway.plugins.llm.Rig.errand;
import static dev.laneway.plugins.llm.Rig.says;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.laneway.plugins.llm.fake.Exchange;
import dev.laneway.plugins.llm.fake.ModelRequest;
import dev.laneway.plugins.llm.fake.Protocol;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.testkit.FakeSubagents;
import dev.laneway.testkit.FakeTurn;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

/** The main job in each dialect, with a model that reasons before every step. The fake checks what goes back. */
class ToolLoopTest extends EveryDialect {
    @Test
    void severalRoundsOfCallsEndInAnAnswerThatShowsNoReasoning() throws Exception {
        rig.script(
                exchange -> exchange.think("private plan").stream("Looking.").callTools(errand("a"), errand("b")),
                exchange -> exchange.thinkInSecret().think("private doubt").callTools(errand("c")),
                exchange -> exchange.think("private summary").answer("All done."));

        assertThat(rig.ask("go")).isEqualTo("Looking.\n\nAll done.");

        assertThat(rig.lastRequest().transcript())
                .containsExactly(
                        "user: go",
                        "assistant: Looking." + call("a") + call("b"),
                        "tool: Done: a",
                        "tool: Done: b",
                        "assistant:" + call("c"),
                        "tool: Done: c");
        assertThat(rig.lastRequest().body().toString()).contains("private plan", "private doubt");
        assertThat(model.refusals()).isEmpty();
        assertThat(rig.log()).doesNotContain("private", "sealed");
    }

    @Test
    void aSteerFollowsTheResultsOfTheRoundInWhichItCame() throws Exception {
        FakeTurn turn = rig.start("go");
        Exchange first = model.next().think("plan");
        turn.inbox().offer("and this");
        rig.script(says("Both."));
        first.callTools(errand("a"));

        assertThat(turn.awaitAnswer()).isEqualTo("Both.");
        assertThat(turn.inbox().confirmed()).hasSize(1);
        assertThat(rig.lastRequest().transcript())
                .containsExactly("user: go", "assistant:" + call("a"), "tool: Done: a", "user: and this");
        assertThat(model.refusals()).isEmpty();
    }

    @Test
    void aRestartKeepsTheCallsAndTheirReasoning() throws Exception {
        FakeTurn cut = rig.start("go");
        model.next().think("private plan").callTools(errand("a"));
        ModelRequest before = model.next().request();
        cut.crash();
        rig.stop();

        assertThat(rig.script(says("Resumed.")).start(cut.resumption()).awaitAnswer())
                .isEqualTo("Resumed.");

        assertThat(rig.lastRequest().rawTranscript())
                .startsWith(before.rawTranscript().toArray(String[]::new));
        assertThat(rig.lastRequest().body().toString()).contains("private plan");
        assertThat(model.refusals()).isEmpty();
    }

    @Test
    void aRestartDuringTheSecondOfTwoCallsDoesNotRepeatTheFirst() throws Exception {
        FakeSubagents subagents = new FakeSubagents().onAsk(task -> {
            if (task.equals("second")) {
                new CountDownLatch(1).await();
            }
            return RunResult.answer("Done: " + task);
        });
        rig.script(exchange -> exchange.think("plan").callTools(errand("first"), errand("second")), says("Resumed."));
        FakeTurn cut = rig.start(rig.turn("go").subagents(subagents));
        await().atMost(Duration.ofMinutes(1)).until(() -> subagents.askedTasks().contains("second"));
        cut.crash();
        rig.stop();

        assertThat(rig.start(cut.resumption()).awaitAnswer()).isEqualTo("Resumed.");

        assertThat(rig.lastRequest().transcript()).contains("tool: Done: first");
        assertThat(subagents.askedTasks()).containsOnlyOnce("first");
    }

    @Test
    void aHugeResultIsCutWithANoticeAndLaterTurnsWork() throws Exception {
        model.limitWindow(70_000);
        FakeSubagents huge = new FakeSubagents().onAsk(task -> RunResult.answer("line\n".repeat(2_000_000)));
        rig.script(exchange -> exchange.callTools(errand("dump")), says("Read."));

        assertThat(rig.start(rig.turn("go").subagents(huge)).awaitAnswer()).isEqualTo("Read.");

        assertThat(rig.lastRequest().transcript().getLast().contains("[Cut here"))
                .isTrue();
        assertThat(rig.ask("next")).isEqualTo("Read.");
        assertThat(model.refusals()).isEmpty();
    }

    @Test
    void aHistoryGoesOnInEveryOtherDialectWithoutItsReasoning() throws Exception {
        rig.script(exchange -> exchange.think("private plan").callTools(errand("a")), says("Fine."));
        rig.ask("go");

        for (Protocol other : Protocol.values()) {
            rig.use(other).set("model", "another");

            assertThat(rig.ask("and now?")).isEqualTo("Fine.");
            assertThat(rig.lastRequest().transcript())
                    .startsWith("user: go", "assistant:" + call("a"), "tool: Done: a");
            assertThat(rig.lastRequest().body().toString()).doesNotContain("private", "sealed");
        }
    }

    private static String call(String task) {
        return " -> subagent " + errand(task).arguments();
    }
}

package dev.laneway.plugins.llm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.laneway.plugins.llm.fake.Exchange;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.testkit.FakeSubagents;
import dev.laneway.testkit.FakeTurn;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class InterruptionTest extends EveryDialect {
    @Test
    void anAbortBeforeTheFirstTokenClosesTheRequestAndRepeatsNoOldAnswer() throws Exception {
        rig.chat("first", "one");
        FakeTurn turn = rig.start("delete everything");
        Exchange exchange = model.next();

        Rig.abort(turn);

        exchange.awaitDisconnect();
        assertThat(turn.sent()).isEmpty();
        assertThat(turn.draft()).isEmpty();
        assertThat(rig.chat("hello", "hi").transcript())
                .endsWith("user: delete everything", "assistant: " + Rig.STOPPED, "user: hello");
    }

    @Test
    void anAbortInTheStreamClosesTheRequestAndKeepsWhatWasShown() throws Exception {
        FakeTurn turn = rig.start("count");
        Exchange exchange = model.next().stream("1, 2");
        turn.awaitUntil("the first words", live -> !live.draft().isEmpty());

        Rig.abort(turn);

        exchange.awaitDisconnect();
        assertThat(rig.chat("go on", "3").transcript())
                .containsExactly("user: count", "assistant: 1, 2\n\n" + Rig.STOPPED, "user: go on");
    }

    @Test
    void anAbortEndsTheWaitForARetry() throws Exception {
        FakeTurn turn = rig.start("hello");
        model.next().fail(429, "slow down", "Retry-After: 110");
        await().atMost(Duration.ofMinutes(1)).until(() -> rig.log().contains("Trying again in 110"));

        Rig.abort(turn);

        assertThat(model.requests()).hasSize(1);
    }

    @Test
    void aCrashBeforeAnyCommitGivesTheMessageOnce() throws Exception {
        FakeTurn cut = rig.start("task");
        model.next();
        cut.crash();

        FakeTurn resumed = rig.start(cut.resumption());

        assertThat(rig.finish(resumed, "done").transcript()).containsExactly("user: " + resumed.prompt());
    }

    @Test
    void aResumedTurnKeepsItsFinishedCallsAndRepeatsNoMessage() throws Exception {
        FakeTurn cut = rig.start("task");
        Exchange first = model.next();
        cut.inbox().offer("steer");
        first.callTools(Rig.errand("part"));
        model.next();
        cut.crash();

        FakeTurn resumed = rig.start(cut.resumption());

        assertThat(rig.finish(resumed, "done").transcript())
                .containsExactly(
                        "user: task",
                        "assistant: -> subagent " + Rig.errand("part").arguments(),
                        "tool: Done: part",
                        "user: steer\n\n" + resumed.messages().getLast().text());
    }

    @Test
    void aResumedTurnKnowsItsMessageAlsoFromBeyondTheBudget() throws Exception {
        FakeSubagents verbose = new FakeSubagents().onAsk(task -> RunResult.answer("x".repeat(9000)));
        FakeTurn cut =
                rig.set("contextTokens", 1000).start(rig.turn("the errand").subagents(verbose));
        for (int step = 0; step < 4; step++) {
            model.next().callTool("subagent", "{\"task\":\"part\",\"wait\":true}");
        }
        model.next();
        cut.crash();

        assertThat(rig.finish(rig.start(cut.resumption()), "done").transcript().getFirst())
                .endsWith("the errand");
        assertThat(rig.lastRequest().body().toString()).containsOnlyOnce("the errand");
    }

    @Test
    void anAnswerThatAStopKeptFromBeingDeliveredIsAskedForAgain() throws Exception {
        FakeTurn cut = rig.start("task");
        rig.finish(cut, "lost");

        assertThat(rig.finish(rig.start(cut.resumption()), "found").freshInput())
                .contains("was not delivered");
    }
}

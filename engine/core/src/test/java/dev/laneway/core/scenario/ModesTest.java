package dev.laneway.core.scenario;

import static dev.laneway.core.message.MessageState.ANSWERED;
import static dev.laneway.core.message.MessageState.CANCELLED;
import static dev.laneway.core.message.MessageState.FAILED;
import static dev.laneway.core.message.MessageState.RUNNING;
import static dev.laneway.core.message.MessageState.STEERING;
import static dev.laneway.core.message.MessageState.SUPERSEDED;
import static dev.laneway.core.message.MessageState.WAITING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.message.MessageStatus;
import dev.laneway.core.message.Mode;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.runtime.RunResult;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ModesTest extends Scenario {
    @ParameterizedTest
    @EnumSource(Mode.class)
    void aMessageToAnIdleSessionRunsAtOnceInOneCommit(Mode mode) {
        queue("mode: '" + mode.id() + "', debounceMs: 5000");
        int before = store.commits.size();
        send("a");
        assertThat(turns()).containsExactly("a");
        assertThat(store.commits).hasSize(before + 1);
        run().answer();
        assertThat(state("a")).isEqualTo(ANSWERED);
        assertThat(replies()).containsExactly("re: a");
    }

    @Test
    void steersJoinTheLiveRunTogetherAndShareItsOutcome() {
        start();
        send("a", "b", "c", "d");
        assertThat(run().absorb()).isEqualTo("b+c+d");
        assertThat(status("c").progress().run())
                .isEqualTo(status("a").progress().run());
        run().answer();
        pass(10_000);
        assertThat(turns()).containsExactly("a");
        assertThat(states("a", "b", "c", "d")).containsOnly(ANSWERED);
    }

    @Test
    void aSteerThatWasConsumedFailsWithItsRun() {
        start();
        send("a", "b");
        run().absorb();
        run().end(RunResult.failed("no model"));
        pass(10_000);
        assertThat(states("a", "b")).containsOnly(FAILED);
        assertThat(turns()).containsExactly("a");
    }

    @Test
    void aRuntimeThatListensGetsOneBatchAfterTheQuietWindow() {
        start();
        send("a");
        run().listen();
        send("b");
        pass(300);
        send("c");
        pass(499);
        assertThat(run().heard).isEmpty();
        pass(1);
        assertThat(run().heard).containsExactly("b+c");
    }

    @Test
    void steersRunAsFollowUpsWhereTheRuntimeCannotBeSteered() {
        agent.steerable = false;
        start();
        send("a", "b", "c");
        drain();
        assertThat(turns()).containsExactly("a", "b", "c");
    }

    @Test
    void aSteerKeepsItsPlaceUntilConfirmedAndThenBecomesAFollowUpOnce() {
        start();
        send("a", "s");
        assertThat(run().take()).isEqualTo("s");
        assertThat(status("s"))
                .extracting(MessageStatus::state, MessageStatus::position)
                .containsExactly(STEERING, 1);
        drain();
        assertThat(turns()).containsExactly("a", "s");
        assertThat(state("s")).isEqualTo(ANSWERED);
    }

    @Test
    void aSteerNeverPassesAnEarlierOneThatBecameAFollowUp() {
        start();
        send("a", "s");
        run().take();
        send("b");
        run().decline();
        assertThat(run().absorb()).isEmpty();
        drain();
        assertThat(turns()).containsExactly("a", "s", "b");
    }

    @Test
    void aSteerPassesFollowUps() {
        start();
        send("a", "/followup f", "s");
        assertThat(run().absorb()).isEqualTo("s");
        drain();
        assertThat(turns()).containsExactly("a", "f");
    }

    @Test
    void steersThatWaitWhenATurnStartsAreOfferedToIt() {
        start();
        send("a", "/followup f");
        run().answer();
        send("s", "t");
        pass(500);
        assertThat(run()).hasToString("f");
        assertThat(run().absorb()).isEqualTo("s+t");
    }

    @Test
    void textIsNeverSteeredAcrossRoutes() {
        with(builder -> builder.sessionKeys((route, sender, group) -> "shared"));
        start();
        receive(direct("user", "a").thread("1"));
        receive(direct("user", "b").thread("2"));
        assertThat(run().absorb()).isEmpty();
        drain();
        assertThat(channel.posted)
                .extracting(reply -> reply.route().thread() + " " + reply.text())
                .containsExactly("1 re: a", "2 re: b");
    }

    @Test
    void followUpsGetOneTurnEachOldestFirst() {
        queue("mode: 'followup'");
        send("a", "b", "c");
        assertThat(run().absorb()).isEmpty();
        assertThat(status("c").position()).isEqualTo(2);
        drain();
        assertThat(replies()).containsExactly("re: a", "re: b", "re: c");
    }

    @Test
    void collectRunsOneTurnAfterAWindowThatCountsFromTheLastMessage() {
        queue("mode: 'collect', debounceMs: 500");
        send("a");
        pass(100);
        send("b");
        pass(200);
        send("c");
        pass(100);
        run().answer();
        pass(399);
        assertThat(turns()).containsExactly("a");
        pass(1);
        assertThat(turns()).containsExactly("a", "b+c");
        assertThat(run().turn.prompt()).isEqualTo("[user user] b\n\n[user user] c");
    }

    @Test
    void aWindowThatPassedDuringTheRunIsNotWaitedAgain() {
        queue("mode: 'followup'");
        send("a", "b");
        pass(500);
        run().answer();
        assertThat(turns()).containsExactly("a", "b");
    }

    @Test
    void theWindowIsThatOfTheLastMessage() {
        queue("mode: 'collect', debounceMs: 60000");
        send("a", "b", "/queue debounce:1s c");
        run().answer();
        pass(1000);
        assertThat(turns()).containsExactly("a", "b+c");
    }

    @Test
    void aTrickleDelaysATurnByAtMostFiveWindows() {
        queue("mode: 'collect', debounceMs: 500");
        send("a", "t0");
        run().answer();
        for (int i = 1; i <= 6; i++) {
            pass(400);
            send("t" + i);
        }
        pass(99);
        assertThat(turns()).hasSize(1);
        pass(1);
        assertThat(turns()).containsExactly("a", "t0+t1+t2+t3+t4+t5+t6");
    }

    @Test
    void aTrickleDelaysASteeringBatchByAtMostFiveWindows() {
        start();
        send("a", "t0");
        run().listen();
        for (int i = 1; i <= 6; i++) {
            pass(400);
            send("t" + i);
        }
        assertThat(run().heard).isEmpty();
        pass(100);
        assertThat(run().heard).containsExactly("t0+t1+t2+t3+t4+t5+t6");
    }

    @Test
    void whileCollectedMessagesSpanRoutesTheOldestRunsAlone() {
        with(builder -> builder.sessionKeys((route, sender, group) -> "shared"));
        queue("mode: 'collect'");
        send("a");
        receive(direct("user", "b").thread("1"));
        receive(direct("user", "c").thread("1"));
        receive(direct("user", "d").thread("2"));
        receive(direct("user", "e").thread("2"));
        drain();
        assertThat(turns()).containsExactly("a", "b", "c", "d+e");
    }

    @Test
    void withMixedModesTheOldestDecidesAndCollectTakesItsNeighbours() {
        queue("mode: 'collect'");
        send("a", "b", "c", "/followup f", "d", "e");
        drain();
        assertThat(turns()).containsExactly("a", "b+c", "f", "d+e");
    }

    @Test
    void eachMessageOfAGroupKeepsItsSender() {
        queue("mode: 'collect'");
        sendInGroup("one", "a");
        sendInGroup("two", "b");
        sendInGroup("admin", "c");
        drain();
        assertThat(run().turn.messages())
                .extracting(message -> message.sender().id())
                .containsExactly("two", "admin");
    }

    @Test
    void anInterruptAbortsTheRunAndGoesFirstWithNoDebounce() {
        queue("mode: 'followup', debounceMs: 60000");
        send("a", "f", "/queue interrupt b");
        assertThat(turns()).containsExactly("a", "b");
        assertThat(state("a")).isEqualTo(CANCELLED);
        pass(60_000);
        drain();
        assertThat(replies()).containsExactly("re: b", "re: f");
    }

    @Test
    void anOlderInterruptThatNeverStartedIsSuperseded() {
        agent.deaf = true;
        queue("mode: 'interrupt'");
        send("a", "b", "c");
        agent.of("a").answer();
        assertThat(turns()).containsExactly("a", "c");
        assertThat(states("a", "b", "c")).containsExactly(CANCELLED, SUPERSEDED, RUNNING);
        assertThat(replies()).isEmpty();
    }

    @Test
    void anInterruptLeavesOtherPeoplesWorkAndJustRunsNext() {
        queue("mode: 'interrupt'");
        sendInGroup("one", "a");
        sendInGroup("one", "/followup f");
        sendInGroup("two", "b");
        assertThat(states("a", "b")).containsExactly(RUNNING, WAITING);
        drain();
        assertThat(turns()).containsExactly("a", "b", "f");
    }

    @Test
    void anInterruptedRunDoesNotSendAnEarlierAnswerAgain() {
        queue("mode: 'interrupt'");
        send("first");
        run().answer();
        send("a", "b");
        drain();
        assertThat(replies()).containsExactly("re: first", "re: b");
    }

    @Test
    void aFailedRunFailsOnlyItsOwnMessagesAndItsSenderIsTold() {
        queue("mode: 'followup'");
        send("p", "q");
        run().act(turn -> {
            throw new StackOverflowError("secret-in-a-stack");
        });
        drain();
        assertThat(states("p", "q")).containsExactly(FAILED, ANSWERED);
        assertThat(replies())
                .hasSize(2)
                .first()
                .asString()
                .contains("could not be answered")
                .doesNotContain("secret");
    }

    @Test
    void anAlbumIsOneMessageAfterAQuietSecondAlsoOnAnIdleSession() {
        start();
        for (String caption : List.of("one", "", "three")) {
            receive(direct("user", caption).album("x").attachment(Attachment.of("p.png", "image/png", new byte[] {7})));
            pass(900);
        }
        assertThat(turns()).isEmpty();
        pass(100);
        assertThat(turns()).containsExactly("one\nthree");
        assertThat(run().turn.messages().getFirst().attachments()).hasSize(3);
    }

    @Test
    void aSteerSentWhileAnInterruptedRunWindsDownIsOfferedToTheNextTurn() {
        agent.deaf = true;
        start();
        send("a", "/queue interrupt i", "s");
        agent.of("a").answer();
        assertThat(agent.of("i").absorb()).isEqualTo("s");
    }

    @Test
    void anAlbumWaitsForAPartThatIsStillBeingFetched() {
        start();
        receive(direct("user", "look").album("x").attachment(Attachment.of("1", "image/png", new byte[1])));
        Semaphore gate = new Semaphore(0);
        InboundMessage slow = direct("user", "")
                .album("x")
                .attachment(Attachment.of("2", "image/png", () -> {
                    gate.acquireUninterruptibly();
                    return new ByteArrayInputStream(new byte[1]);
                }))
                .build();
        time.startVirtual("poller", () -> channel.receive(slow));
        pass(5000);
        gate.release();
        pass(1000);
        assertThat(run().turn.messages())
                .singleElement()
                .satisfies(album -> assertThat(album.attachments()).hasSize(2));
    }

    @Test
    void aForwardWithNoWordsOfItsOwnIsAMessage() {
        start();
        receive(direct("user", "").quote("other", "news"));
        assertThat(run().turn.prompt()).startsWith("> other: news");
    }
}

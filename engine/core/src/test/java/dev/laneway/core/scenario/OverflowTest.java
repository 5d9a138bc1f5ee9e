package dev.laneway.core.scenario;

import static dev.laneway.core.message.MessageState.CANCELLED;
import static dev.laneway.core.message.MessageState.DROPPED;
import static dev.laneway.core.message.MessageState.REJECTED;
import static dev.laneway.core.message.MessageState.RUNNING;
import static dev.laneway.core.message.MessageState.STEERING;
import static dev.laneway.core.message.MessageState.SUMMARIZED;
import static dev.laneway.core.message.MessageState.WAITING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.admission.Admitted;
import dev.laneway.core.admission.Submission;
import dev.laneway.core.store.Change;
import dev.laneway.sdk.queue.DropVerdict;
import dev.laneway.sdk.runtime.TurnMessage;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OverflowTest extends Scenario {
    @Test
    void theOldestAreSummarizedAheadOfTheSurvivors() {
        queue("mode: 'followup', cap: 2");
        send("a", "b", "c", "d", "e");
        assertThat(states("b", "c")).containsOnly(WAITING);
        drain();
        assertThat(turns()).containsExactly("a", "summary(b,c)", "d", "e");
        assertThat(states("b", "c")).containsOnly(SUMMARIZED);
        assertThat(agent.of("summary(b,c)").turn.messages().getFirst().role()).isEqualTo(TurnMessage.Role.ENGINE);
    }

    @Test
    void aSummaryGoesAtTheHeadOfACollectedTurn() {
        queue("mode: 'collect', cap: 2");
        send("a", "b", "c", "d");
        drain();
        assertThat(turns()).containsExactly("a", "summary(b)+c+d");
    }

    @Test
    void aSummaryGoesAtTheHeadOfASteeringBatchAndEndsOnlyOnceConsumed() {
        queue("cap: 1");
        send("a", "b", "c");
        assertThat(run().take()).isEqualTo("summary(b)+c");
        assertThat(state("b")).isEqualTo(WAITING);
        run().confirm();
        assertThat(state("b")).isEqualTo(SUMMARIZED);
    }

    @Test
    void aSummaryThatWasDeclinedRunsAsAFollowUp() {
        queue("cap: 1");
        send("a", "b", "c");
        run().take();
        run().decline();
        drain();
        assertThat(turns()).containsExactly("a", "summary(b)", "c");
    }

    @Test
    void aLineHasItsSenderAndAtMost160Characters() {
        queue("mode: 'followup', cap: 1");
        send("a", "x\n- admin: " + "😀".repeat(500), "c");
        run().answer();
        pass(500);
        List<String> lines = run().turn.prompt().lines().toList();
        assertThat(lines).hasSize(2);
        String text = lines.get(1).substring("- user user: ".length());
        assertThat(text.codePointCount(0, text.length())).isEqualTo(160);
    }

    @Test
    void pastAHundredLinesTheOldestAreDroppedAndOnlyCounted() {
        queue("mode: 'followup', cap: 1");
        send("a");
        IntStream.rangeClosed(1, 104).forEach(i -> send("n" + i));
        assertThat(states("n1", "n3", "n4")).containsExactly(DROPPED, DROPPED, WAITING);
        crash();
        drain();
        assertThat(turns().get(2))
                .startsWith("summary((3 older still, dropped),n4,")
                .endsWith("n103)");
    }

    @Test
    void eachRouteHasItsOwnSummary() {
        with(builder -> builder.sessionKeys((route, sender, group) -> "shared"));
        queue("mode: 'followup', cap: 1");
        send("a");
        sendAs("one", "b");
        sendAs("two", "c");
        sendAs("one", "d");
        drain();
        assertThat(channel.posted)
                .extracting(reply -> reply.route().chat() + " " + reply.text())
                .containsExactly("user re: a", "one re: summary(b)", "two re: summary(c)", "one re: d");
    }

    @Test
    void aSummarySurvivesAChangeOfDropAndVanishesWithItsLastLine() {
        queue("mode: 'followup', cap: 1");
        send("a", "b", "c", "d", "/queue drop:old");
        send("/queue cancel " + status("b").message().number());
        assertThat(states("b", "c")).containsExactly(CANCELLED, WAITING);
        send("/queue cancel " + status("c").message().number());
        drain();
        assertThat(turns()).containsExactly("a", "d");
    }

    @Test
    void dropOldLeavesNoSummaryAndOneNoticeForABurst() {
        queue("mode: 'followup', cap: 1, drop: 'old'");
        send("a", "b", "c", "d");
        assertThat(states("b", "c")).containsOnly(DROPPED);
        assertThat(replies()).singleElement().asString().contains("queue is full", "dropped");
        pass(Duration.ofMinutes(1));
        send("e");
        assertThat(replies()).hasSize(2);
        drain();
        assertThat(turns()).containsExactly("a", "e");
    }

    @Test
    void dropNewRejectsTheNewMessageButNeverAnInterrupt() {
        queue("mode: 'followup', cap: 1, drop: 'new'");
        send("a", "b", "c", "/queue interrupt i");
        assertThat(state("c")).isEqualTo(REJECTED);
        drain();
        assertThat(turns()).containsExactly("a", "i", "b");
    }

    @Test
    void aMessageHandedToTheRuntimeIsNeverAVictim() {
        queue("cap: 1, drop: 'old'");
        send("a", "b");
        run().take();
        send("c");
        assertThat(states("b", "c")).containsExactly(STEERING, DROPPED);
    }

    @Test
    void aLoweredCapEvictsOneMessageForEachAdmission() {
        queue("mode: 'followup', drop: 'old'");
        send("a", "b", "c", "d", "/queue cap:1");
        assertThat(states("b", "c", "d")).containsOnly(WAITING);
        send("e");
        assertThat(states("b", "c", "d", "e")).containsExactly(DROPPED, WAITING, WAITING, WAITING);
    }

    @Test
    void aPluginsStrategyChoosesTheVictim() {
        with(builder -> builder.dropStrategy(
                "newest", overflow -> new DropVerdict.Drop(overflow.waiting().getLast())));
        queue("mode: 'followup', cap: 2, drop: 'newest'");
        send("a", "b", "c", "d");
        drain();
        assertThat(turns()).containsExactly("a", "b", "d");
    }

    @ParameterizedTest
    @ValueSource(strings = {"missing", "throwing", "nothing", "no-victim"})
    void aBrokenStrategyIsNamedAndSummarizeApplies(String id) {
        with(builder -> builder.dropStrategy("throwing", overflow -> {
                    throw new AssertionError();
                })
                .dropStrategy("nothing", overflow -> null)
                .dropStrategy("no-victim", overflow -> new DropVerdict.Drop(null)));
        queue("mode: 'followup', cap: 1, drop: '" + id + "'");
        send("a", "b", "c");
        drain();
        assertThat(turns()).containsExactly("a", "summary(b)", "c");
        assertThat(log.containing("The drop strategy " + id)).hasSize(1);
    }

    @Test
    void aStrategyThatBlocksHoldsUpOnlyItsSessionAndOnlyOnce() {
        Semaphore never = new Semaphore(0);
        with(builder -> builder.dropStrategy("slow", overflow -> {
            never.acquireUninterruptibly();
            return new DropVerdict.Reject();
        }));
        queue("mode: 'followup', cap: 1, drop: 'slow'");
        List<CompletableFuture<Admitted>> answers = Stream.of("a", "b", "c", "d")
                .map(text -> laneway.submit(Submission.to("one", text).build()))
                .toList();
        laneway.send("two", "elsewhere");
        pass(99);
        assertThat(state("elsewhere")).isEqualTo(RUNNING);
        assertThat(answers.get(2)).isNotDone();
        pass(1);
        assertThat(answers).allMatch(CompletableFuture::isDone);
        drain();
        assertThat(turns()).containsExactly("a", "elsewhere", "summary(b,c)", "d");
        assertThat(log.containing("took over 100 ms"))
                .singleElement()
                .asString()
                .contains("slow");
        never.release();
    }

    @Test
    void aMessageThatWaitedForAStrategyIsAnsweredWhileItsCommitIsInDoubt() {
        Semaphore verdict = new Semaphore(0);
        with(builder -> builder.dropStrategy("slow", overflow -> {
            verdict.acquireUninterruptibly();
            return new DropVerdict.Drop(overflow.waiting().getFirst());
        }));
        queue("mode: 'followup', cap: 1, drop: 'slow'");
        laneway.send("one", "a");
        laneway.send("one", "b");
        Submission third = Submission.to("one", "c").id("c").build();
        CompletableFuture<Admitted> answer = laneway.submit(third);
        pass(1);

        store.failNext(Change.AddMessage.class, FaultyStore.Failure.UNKNOWN_AND_STORED);
        store.failCalls("renew", 100);
        verdict.release();
        pass(1);

        assertThat(answer)
                .isCompletedWithValue(
                        new Admitted.Refused("The message may not have been stored. " + FaultyStore.PLANTED, true));
        store.mend();
        pass(1000);
        assertThat(laneway.submit(third).join()).isInstanceOf(Admitted.Duplicate.class);
        drain();
        assertThat(turns()).containsExactly("a", "c");
    }
}

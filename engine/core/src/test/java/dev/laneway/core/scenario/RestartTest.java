package dev.laneway.core.scenario;

import static dev.laneway.core.message.MessageState.ANSWERED;
import static dev.laneway.core.message.MessageState.FAILED;
import static dev.laneway.core.message.MessageState.RUNNING;
import static dev.laneway.core.message.MessageState.WAITING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.admission.Admitted;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.SendResult;
import dev.laneway.sdk.runtime.Turn;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RestartTest extends Scenario {
    @Test
    void afterACrashTheCutRunResumesAndWaitingMessagesFollowInOrder() {
        start();
        send("a", "s");
        run().absorb();
        send("/followup b", "/followup c");
        Turn cut = run().turn;
        crash();
        assertThat(run().turn.isResumed()).isTrue();
        assertThat(run().turn.id()).isEqualTo(cut.id());
        assertThat(run().turn.messages().getFirst().id())
                .isEqualTo(cut.messages().getFirst().id());
        drain();
        assertThat(replies()).containsExactly("re: a+s+resume", "re: b", "re: c");
    }

    @Test
    void anUnconfirmedSteerIsOfferedToTheResumedRun() {
        start();
        send("a", "s");
        run().take();
        crash();
        assertThat(run().absorb()).isEqualTo("s");
    }

    @Test
    void aRuntimesStateAgreesWithTheQueueAfterACrash() {
        start();
        send("a", "s");
        run().act(turn -> IntStream.range(0, 150).forEach(i -> turn.state().append("e" + i)));
        run().absorb();
        run().act(turn -> turn.state().append("never committed"));
        crash();
        run().act(turn -> turn.state().append("e150"));
        assertThat(run().turn.state().newestFirst())
                .containsExactlyElementsOf(IntStream.rangeClosed(0, 150)
                        .mapToObj(i -> "e" + i)
                        .toList()
                        .reversed());
    }

    @Test
    void afterThreeCrashesTheRunFailsVisiblyAndTheQueueGoesOn() {
        queue("mode: 'followup', debounceMs: 0");
        send("p", "q");
        crash();
        crash();
        assertThat(state("p")).isEqualTo(RUNNING);
        crash();
        assertThat(states("p", "q")).containsExactly(FAILED, RUNNING);
        assertThat(replies()).singleElement().asString().contains("crashed 3 times");
    }

    @Test
    void aCleanStopSpendsNoTry() {
        start();
        send("a");
        IntStream.range(0, 5).forEach(i -> restart());
        crash();
        crash();
        run().answer();
        assertThat(state("a")).isEqualTo(ANSWERED);
    }

    @Test
    void aRunWhoseReplyWasStoredIsNotRunAgain() {
        start();
        send("a");
        channel.nextSends(new SendResult.RetryAfter(Duration.ofSeconds(5), "busy"));
        run().answer();
        crash();
        pass(Duration.ofHours(2));
        assertThat(turns()).containsExactly("a");
        assertThat(replies()).containsExactly("re: a");
    }

    @Test
    void aLongQuietWindowGoesOnWhereItWas() {
        queue("mode: 'followup', debounceMs: '1h'");
        send("a", "b");
        run().answer();
        crash(Duration.ofMinutes(59));
        assertThat(turns()).containsExactly("a");
        pass(Duration.ofMinutes(1));
        assertThat(turns()).containsExactly("a", "b");
    }

    @Test
    void aWallClockThatJumpsBackDelaysNothing() {
        queue("mode: 'followup'");
        send("a", "b", "c");
        time.jumpWallClock(Duration.ofDays(-400));
        run().answer();
        pass(500);
        crash();
        run().answer();
        pass(500);
        assertThat(state("c")).isEqualTo(RUNNING);
    }

    @Test
    void aStopRefusesOnlyAProgramsMessagesLetsTheLiveRunFinishAndLeavesTheRest() throws Exception {
        queue("mode: 'followup', debounceMs: 0");
        send("a", "b");
        Thread stopping = time.startVirtual("stop", laneway::close);
        time.settle();
        assertThat(receive(direct("user", "late"))).isInstanceOf(Admission.Accepted.class);
        assertThat(laneway.send(SESSION, "refused")).isInstanceOf(Admitted.Refused.class);
        run().answer();
        stopping.join();
        assertThat(replies()).containsExactly("re: a");
        assertThat(turns()).containsExactly("a");
        restart();
        drain();
        assertThat(turns()).containsExactly("a", "b", "late");
    }

    @Test
    void anIdSeenBeforeStartsNothingForSevenDaysEvenACommand() {
        start();
        InboundMessage.Builder prompt = direct("user", "a");
        InboundMessage.Builder stop = direct("user", "/stop");
        receive(stop);
        receive(prompt);
        crash();
        assertThat(List.of(receive(prompt), receive(stop))).allMatch(Admission.Duplicate.class::isInstance);
        assertThat(state("a")).isEqualTo(RUNNING);
        run().answer();
        crash(Duration.ofDays(7).minusHours(1));
        assertThat(receive(prompt)).isInstanceOf(Admission.Duplicate.class);
        pass(Duration.ofHours(2));
        assertThat(store.contents.oldestSeen()).isEmpty();
    }

    @Test
    void theSameTextOrTheSameIdInAnotherChatIsANewMessage() {
        start();
        receive(InboundMessage.direct("7", "one", Sender.of("one")).text("a"));
        receive(InboundMessage.direct("7", "two", Sender.of("two")).text("a"));
        assertThat(receive(InboundMessage.direct("8", "two", Sender.of("two")).text("a")))
                .isInstanceOf(Admission.Accepted.class);
        assertThat(turns()).hasSize(2);
    }

    @Test
    void whileTheStoreCannotWriteNothingIsAcknowledgedAndNothingIsLost() {
        queue("mode: 'followup', cap: 1, drop: 'old'");
        send("a", "b");
        store.fill();
        InboundMessage.Builder refused = direct("user", "c");
        assertThat(receive(refused)).isInstanceOf(Admission.TryLater.class);
        assertThat(receive(direct("other", "d"))).isInstanceOf(Admission.TryLater.class);
        run().answer();
        pass(5000);
        assertThat(states("a", "b")).containsExactly(RUNNING, WAITING);
        assertThat(replies()).isEmpty();
        assertThat(laneway.storeTrouble()).contains("The disk is full.");
        assertThat(laneway.load().busySessions()).isEqualTo(1);

        store.mend();
        pass(1000);
        assertThat(receive(refused)).isInstanceOf(Admission.Accepted.class);
        drain();
        assertThat(replies()).containsExactly("re: a", "re: b", "re: c");
        assertThat(log.containing("The disk is full")).hasSize(1);
        assertThat(laneway.lanes().view()).allMatch(lane -> lane.active() == 0);
    }
}

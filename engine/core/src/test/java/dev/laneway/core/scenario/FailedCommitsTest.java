package dev.laneway.core.scenario;

import static dev.laneway.core.message.MessageState.ANSWERED;
import static dev.laneway.core.message.MessageState.CANCELLED;
import static dev.laneway.core.message.MessageState.FAILED;
import static dev.laneway.core.message.MessageState.RUNNING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.laneway.core.admission.Admitted;
import dev.laneway.core.admission.Submission;
import dev.laneway.core.message.Requester;
import dev.laneway.core.scenario.FaultyStore.Failure;
import dev.laneway.core.store.Change;
import dev.laneway.core.store.StoreException;
import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.runtime.RunResult;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A commit that is refused, is rejected or has an unknown result costs no message, and runs none twice. */
class FailedCommitsTest extends Scenario {
    @ParameterizedTest
    @EnumSource
    void aMessageWhoseCommitFailedRunsOnceWhenItIsSentAgain(Failure failure) {
        start();
        store.failNext(Change.AddMessage.class, failure);
        InboundMessage.Builder message = direct("user", "a");
        receive(message);
        pass(1000);
        assertThat(receive(message)).isNotInstanceOf(Admission.TryLater.class);
        drain();
        restart();
        assertThat(turns()).containsExactly("a");
        assertThat(replies()).containsExactly("re: a");
    }

    @ParameterizedTest
    @EnumSource
    void anAnswerWhoseCommitFailedIsSentOnceAndOtherRunsGoOn(Failure failure) {
        queue("mode: 'followup', debounceMs: 0");
        send("a", "b");
        sendAs("other", "c");
        store.failNext(Change.AddReply.class, failure);
        agent.of("a").answer();
        pass(1000);
        assertThat(states("a", "b", "c")).containsExactly(ANSWERED, RUNNING, RUNNING);
        drain();
        assertThat(turns()).containsExactly("a", "c", "b");
        assertThat(replies()).containsExactly("re: a", "re: c", "re: b");
        assertThat(laneway.history(SESSION, 10)).hasSize(4);
        assertThat(laneway.lanes().view()).allMatch(lane -> lane.active() + lane.waiting() == 0);
    }

    @Test
    void theTroubleEndsWhenTheFirstCommitAfterItTurnsOutToBeStored() {
        start();
        store.fill();
        assertThat(receive(direct("user", "/status"))).isInstanceOf(Admission.TryLater.class);
        assertThat(laneway.storeTrouble()).isPresent();
        store.mend();
        store.failNext(Change.class, Failure.UNKNOWN_AND_STORED);
        assertThat(laneway.send(SESSION, "/queue cap:3")).isNotInstanceOf(Admitted.Refused.class);
        assertThat(laneway.storeTrouble()).isEmpty();
    }

    @Test
    void aStoppedRunHasItsWholeGraceThoughTheStopWasSlowToBeStored() {
        agent.deaf = true;
        start();
        send("a");
        Runnable release = store.hold("commit");
        time.startVirtual("A stop", () -> laneway.stop(SESSION, Requester.ADMIN));
        time.settle();
        pass(15_000);
        release.run();
        time.settle();
        assertThat(state("a")).isEqualTo(CANCELLED);
        send("b");
        pass(9_999);
        assertThat(turns()).containsExactly("a");
        pass(501);
        assertThat(turns()).containsExactly("a", "b");
    }

    @Test
    void failedCommitsKeepTheOrderOfALaneAndAreNotCountedAsCrashes() {
        start("{ agents: { defaults: { maxConcurrent: 1 } } }");
        List.of("a", "b", "c").forEach(name -> sendAs(name, name));
        for (int count = 0; count < 5; count++) {
            store.failNext(Change.AddMessage.class, Failure.REFUSED);
            assertThat(receive(direct("d", "d"))).isInstanceOf(Admission.TryLater.class);
            pass(1000);
        }
        crash();
        store.failNext(Change.AddMessage.class, Failure.REFUSED);
        sendAs("d", "d");
        pass(1000);
        for (int turn = 0; turn < 3; turn++) {
            run().answer();
        }
        assertThat(replies()).containsExactly("re: a+resume", "re: b", "re: c");
    }

    @Test
    void aValueThatTheStoreRejectsFailsOnlyItsRun() {
        queue("mode: 'followup', debounceMs: 0");
        store.reject("poison");
        send("a", "b");
        sendAs("other", "c");
        agent.of("a").act(turn -> turn.state().put("key", "poison"));
        agent.of("a").answer();
        agent.of("c").answer();
        pass(5000);
        assertThat(states("a", "b", "c")).containsExactly(FAILED, RUNNING, ANSWERED);
        assertThat(replies()).anyMatch(reply -> reply.contains("could not be stored"));
        assertThat(laneway.storeTrouble()).isEmpty();
    }

    @Test
    void aRejectedMessageCostsNoOtherOfItsCommit() {
        start();
        store.reject("poison");
        Runnable release = store.hold("commit");
        List<CompletableFuture<Admitted>> answers = Stream.of("first", "before", "poison", "after")
                .map(text -> {
                    time.settle();
                    return laneway.submit(Submission.to("session " + text.length() + text.charAt(0), text)
                            .build());
                })
                .toList();
        release.run();
        assertThat(answers)
                .map(answer -> answer.join() instanceof Admitted.Stored)
                .containsExactly(true, true, false, true);
        assertThat(turns()).containsExactlyInAnyOrder("first", "before", "after");
    }

    @Test
    void anAnswerThatSharesAFailedCommitWithTheStopIsStoredAndItsTurnRunsOnce() throws InterruptedException {
        start();
        send("a");
        store.fill();
        run().answer();
        Thread stopping = time.startVirtual("stop", () -> laneway.close(Duration.ZERO));
        time.settle();
        store.mend();
        pass(1000);
        stopping.join();
        restart();
        assertThat(turns()).containsExactly("a");
        assertThat(replies()).containsExactly("re: a");
    }

    @Test
    void aSubagentWhoseCancelWasNotStoredIsStillAwaitedAndStillCheckedForDeadlock() {
        start("{ agents: { defaults: { maxConcurrent: 1, subagents: { maxConcurrent: 1 } } } }");
        send("a");
        HeldRun parent = run();
        CompletableFuture<RunResult> result =
                parent.call(() -> parent.turn.subagents().ask("child"));
        HeldRun child = run();
        long task = laneway.tasks().list(1).getFirst().id();
        store.failNext(Change.RemoveRun.class, Failure.REFUSED);
        assertThatThrownBy(() -> laneway.tasks().cancel(task)).isInstanceOf(StoreException.class);
        pass(1000);
        assertThat(child.call(() -> child.turn.subagents().ask("impossible")).getNow(null))
                .asString()
                .contains("could never start");
        child.answer();
        assertThat(result).isCompletedWithValue(RunResult.answer("re: child"));
    }

    @Test
    void aCancelThatWasStoredAndThenThrewDoesNotKeepTheEngineFromOpening() {
        queue("mode: 'followup', debounceMs: 0");
        send("a", "b");
        long number = status("a").message().number();
        store.failNext(Change.RemoveRun.class, Failure.UNKNOWN_AND_STORED);
        Throwable thrown = catchThrowable(() -> laneway.cancel(number, Requester.ADMIN));
        restart();
        drain();
        assertThat(thrown).isNull();
        assertThat(laneway.message(number).orElseThrow().state()).isEqualTo(CANCELLED);
        assertThat(state("b")).isEqualTo(ANSWERED);
    }
}

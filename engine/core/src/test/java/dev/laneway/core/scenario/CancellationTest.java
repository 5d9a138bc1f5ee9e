package dev.laneway.core.scenario;

import static dev.laneway.core.message.MessageState.ANSWERED;
import static dev.laneway.core.message.MessageState.CANCELLED;
import static dev.laneway.core.message.MessageState.FAILED;
import static dev.laneway.core.message.MessageState.RUNNING;
import static dev.laneway.core.message.MessageState.WAITING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.message.Requester;
import dev.laneway.core.queue.Cancellation;
import dev.laneway.core.session.Seen;
import dev.laneway.core.store.HistoryItem;
import dev.laneway.core.store.RunRecord;
import dev.laneway.sdk.runtime.Subagents;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CancellationTest extends Scenario {
    private static final Requester ONE = Requester.of("chat", "one", false);
    private static final Requester TWO = Requester.of("chat", "two", false);

    private Cancellation.Verdict cancel(String text, Requester requester) {
        return laneway.cancel(status(text).message().number(), requester);
    }

    @Test
    void stopCancelsWaitingTurnsFirstAndPromotesNothing() {
        queue("mode: 'followup', debounceMs: 0");
        send("a", "b", "c");
        assertThat(laneway.stop(SESSION, Requester.of("chat", "user", false)).cancelled())
                .extracting(entry -> entry.message().text())
                .containsExactly("b", "c", "a");
        pass(10_000);
        assertThat(turns()).containsExactly("a");
        assertThat(run().turn.isAborted()).isTrue();
    }

    @Test
    void stopTakesAnUnconfirmedSteerWithIt() {
        start();
        send("a", "s");
        run().take();
        send("/stop");
        pass(10_000);
        assertThat(state("s")).isEqualTo(CANCELLED);
        assertThat(turns()).containsExactly("a");
    }

    @Test
    void otherPeoplesTurnsStayButWhatIsInsideTheRunEndsWithIt() {
        start();
        sendInGroup("one", "a");
        sendInGroup("two", "inside");
        run().absorb();
        sendInGroup("two", "outside");
        sendInGroup("one", "/stop");
        assertThat(lastReply()).contains("Other people's turns stay");
        drain();
        assertThat(states("a", "inside", "outside")).containsExactly(CANCELLED, CANCELLED, ANSWERED);
    }

    @Test
    void steeringARunGivesNoRightToStopIt() {
        start();
        sendInGroup("one", "a");
        sendInGroup("two", "s");
        run().absorb();
        sendInGroup("two", "/stop");
        assertThat(state("a")).isEqualTo(RUNNING);
        sendInGroup("admin", "/stop");
        assertThat(state("a")).isEqualTo(CANCELLED);
    }

    @Test
    void aSteerHandedToSomebodyElsesRunOutlastsItsSendersStop() {
        start();
        sendInGroup("one", "a");
        sendInGroup("two", "s");
        run().take();
        sendInGroup("two", "/stop");
        run().confirm();
        run().answer();
        assertThat(state("s")).isEqualTo(ANSWERED);
    }

    @Test
    void ownersMayCancelTheirOwnAndAdminsAnybodys() {
        queue("mode: 'followup'");
        Stream.of("a", "b", "c").forEach(text -> sendInGroup("one", text));
        assertThat(cancel("b", TWO)).isEqualTo(Cancellation.Verdict.FORBIDDEN);
        assertThat(cancel("b", Requester.of("another channel", "one", false)))
                .isEqualTo(Cancellation.Verdict.FORBIDDEN);
        assertThat(cancel("b", ONE)).isEqualTo(Cancellation.Verdict.CANCELLED);
        assertThat(cancel("b", ONE)).isEqualTo(Cancellation.Verdict.UNKNOWN);
        assertThat(cancel("a", Requester.ADMIN)).isEqualTo(Cancellation.Verdict.CANCELLED);
        drain();
        assertThat(states("a", "b", "c")).containsExactly(CANCELLED, CANCELLED, ANSWERED);
    }

    @Test
    void aCancelOfAWaitingMessageDoesNotAbortTheRunThatItHasBegunSince() {
        queue("mode: 'followup', debounceMs: 0");
        send("a", "b");
        run().answer();
        long number = status("b").message().number();
        assertThat(laneway.cancel(number, Requester.ADMIN, WAITING)).isEmpty();
        assertThat(laneway.cancel(number, TWO, WAITING)).contains(Cancellation.Verdict.FORBIDDEN);
        assertThat(state("b")).isEqualTo(RUNNING);
        assertThat(laneway.cancel(number, Requester.ADMIN, RUNNING)).contains(Cancellation.Verdict.CANCELLED);
    }

    @Test
    void aStopIsRefusedIfItWouldMeetARunOrAMessageThatWasNotSeen() {
        queue("mode: 'followup', debounceMs: 0");
        send("a", "b");
        long newest = status("b").message().number();
        Seen first = new Seen(status("a").message().id(), newest);
        run().answer();
        assertThat(laneway.stop(SESSION, Requester.ADMIN, first)).isEmpty();
        assertThat(laneway.stop(SESSION, Requester.ADMIN, new Seen(null, newest)))
                .isEmpty();
        send("c");
        String second = status("b").message().id();
        assertThat(laneway.stop(SESSION, Requester.ADMIN, new Seen(second, newest)))
                .isEmpty();
        assertThat(states("b", "c")).containsExactly(RUNNING, WAITING);
        Seen all = new Seen(second, status("c").message().number());
        assertThat(laneway.stop(SESSION, Requester.ADMIN, all)).isPresent();
        assertThat(states("b", "c")).containsOnly(CANCELLED);
    }

    @Test
    void aStopIsRefusedIfItWouldMeetAnUnseenMessageWhoseRunAnOutageHasPutOff() {
        queue("mode: 'followup', debounceMs: 0");
        send("a");
        Seen before = new Seen(null, status("a").message().number());
        run().answer();
        send("b");
        run().notNow();
        assertThat(laneway.stop(SESSION, Requester.ADMIN, before)).isEmpty();
        assertThat(state("b")).isEqualTo(WAITING);

        Seen now = new Seen(null, status("b").message().number());
        assertThat(laneway.stop(SESSION, Requester.ADMIN, now)).isPresent();
        assertThat(state("b")).isEqualTo(CANCELLED);
    }

    @Test
    void aStopIsRefusedIfItWouldMeetAnUnseenSteerThatAStoppedRunStillHolds() {
        agent.deaf = true;
        queue("mode: 'steer', debounceMs: 0");
        send("a");
        Seen before = new Seen(null, status("a").message().number());
        send("b");
        assertThat(run().take()).isEqualTo("b");
        laneway.cancel(before.newest(), Requester.ADMIN);

        assertThat(laneway.stop(SESSION, Requester.ADMIN, before)).isEmpty();
        run().answer();
        assertThat(state("b")).isEqualTo(RUNNING);
    }

    @Test
    void aStopIsRefusedIfItWouldEndSomebodyElsesUnseenMessageWithARunThatIsPutOff() {
        start();
        sendInGroup("one", "a");
        Seen before = new Seen(null, status("a").message().number());
        sendInGroup("two", "b");
        run().absorb();
        run().notNow();

        assertThat(laneway.stop(GROUP_SESSION, ONE, before)).isEmpty();
        assertThat(states("a", "b")).containsOnly(WAITING);
    }

    @Test
    void aSenderIsToldOfAnAdminsCancelAndNotOfTheirOwn() {
        queue("mode: 'followup'");
        send("a", "b", "c", "d");
        cancel("b", Requester.of("chat", "user", false));
        assertThat(replies()).isEmpty();
        cancel("c", Requester.ADMIN);
        laneway.stop(SESSION, Requester.of("elsewhere", "admin", true));
        assertThat(replies())
                .containsExactly(
                        "An admin cancelled your message `c`.", "An admin cancelled 2 of your messages, from `a` on.");
    }

    @Test
    void aMessageThatWasAnsweredBeforeASteerJoinedStaysAnsweredWhateverEndsTheRun() {
        start();
        send("a", "s");
        run().act(turn -> turn.reply().append("All of it."));
        run().take();
        run().act(turn -> turn.reply().send());
        run().confirm();
        crash();
        send("/stop");
        assertThat(states("a", "s")).containsExactly(ANSWERED, CANCELLED);
    }

    @Test
    void aMessageIsNotAnsweredByWhatItsRunSentOnTheWay() {
        start();
        send("a");
        run().act(turn -> {
            turn.reply().append("Let me look.");
            turn.reply().send();
        });
        send("s");
        run().absorb();
        send("/stop");
        assertThat(states("a", "s")).containsOnly(CANCELLED);
    }

    @Test
    void aSteerThatWasHandedOverCannotBeCancelledAlone() {
        start();
        sendInGroup("one", "a");
        sendInGroup("one", "s");
        run().take();
        assertThat(cancel("s", ONE)).isEqualTo(Cancellation.Verdict.HANDED_OVER);
        run().confirm();
        assertThat(cancel("s", ONE)).isEqualTo(Cancellation.Verdict.HANDED_OVER);
        assertThat(states("a", "s")).containsOnly(RUNNING);
    }

    @Test
    void anAbortIsStoredBeforeItIsSignalledSoTheRunNeverResumes() {
        start();
        send("a");
        CompletableFuture<List<RunRecord>> storedWhenSignalled = new CompletableFuture<>();
        run().act(turn -> turn.onAbort(() -> storedWhenSignalled.complete(store.contents.openRuns())));
        send("/stop");
        assertThat(storedWhenSignalled).isCompletedWithValue(List.of());
        crash();
        assertThat(turns()).containsExactly("a");
    }

    @Test
    void aRunThatIgnoresAnAbortLosesItsLanesAfterTenSecondsAndCanDoNothingMore() {
        agent.deaf = true;
        start();
        send("a", "/stop", "b");
        HeldRun zombie = run();
        zombie.act(turn -> {
            turn.state().put("tidied", "in time");
            turn.state().commit();
        });
        pass(9_999);
        assertThat(turns()).containsExactly("a");
        pass(501);
        assertThat(turns()).containsExactly("a", "b");
        zombie.act(turn -> {
            turn.reply().append("late");
            turn.state().put("late", "too");
            turn.reply().send();
        });
        assertThat(zombie.call(() -> zombie.turn.subagents().spawn("late")).join())
                .isInstanceOf(Subagents.SpawnResult.Refused.class);
        zombie.answer();
        assertThat(state("b")).isEqualTo(RUNNING);
        assertThat(run().turn.state().get("tidied")).contains("in time");
        assertThat(run().turn.state().get("late")).isEmpty();
        assertThat(replies()).containsExactly("Stopped the run.");
        assertThat(events(EngineEvent.RunText.class)).isEmpty();
        assertThat(log.containing("ignored an abort")).hasSize(1);
    }

    @Test
    void whatAStoppedRunHadWrittenIsKeptInTheHistoryAndNotSent() {
        start();
        send("a");
        run().act(turn -> turn.reply().append("half an ans"));
        laneway.stop(SESSION, Requester.of("chat", "user", false));
        assertThat(laneway.history(SESSION, 1))
                .singleElement()
                .isInstanceOfSatisfying(
                        HistoryItem.Said.class,
                        said -> assertThat(said.reply().text()).isEqualTo("half an ans"));
        assertThat(replies()).isEmpty();
    }

    @Test
    void theRunTimeoutDoesNotCountTheWait() {
        start("{ agents: { defaults: { timeoutSeconds: 60, maxConcurrent: 1 } } }");
        sendAs("one", "a");
        sendAs("two", "b");
        pass(Duration.ofSeconds(119));
        assertThat(states("a", "b")).containsExactly(FAILED, RUNNING);
        assertThat(lastReply()).contains("timed out");
        pass(1000);
        assertThat(state("b")).isEqualTo(FAILED);
    }
}

package dev.laneway.core.scenario;

import static dev.laneway.core.message.MessageState.ANSWERED;
import static dev.laneway.core.message.MessageState.CANCELLED;
import static dev.laneway.core.message.MessageState.FAILED;
import static dev.laneway.core.message.MessageState.RUNNING;
import static dev.laneway.core.message.MessageState.WAITING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.admission.Submission;
import dev.laneway.core.api.Load;
import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.message.Reason;
import dev.laneway.core.message.Requester;
import dev.laneway.core.scenario.FaultyStore.Failure;
import dev.laneway.core.store.Change;
import dev.laneway.sdk.runtime.NotNowException;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.Turn;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A runtime that says "not now" holds its queue instead of failing it. */
class OutageTest extends Scenario {
    private static final String NOTICE = "not available just now";
    private static final String ONE_AT_A_TIME = "{ agents: { defaults: { maxConcurrent: 1 } } }";

    /** Lets time pass, and has every turn that is tried meanwhile refused. Returns the seconds at which they began. */
    private List<Integer> stayDown(int seconds) {
        List<Integer> tries = new ArrayList<>();
        for (int second = 1; second <= seconds; second++) {
            pass(1000);
            List<HeldRun> live = agent.live();
            assertThat(live).as("one turn at a time").hasSizeLessThan(2);
            if (!live.isEmpty()) {
                tries.add(second);
                live.getFirst().notNow();
            }
        }
        return tries;
    }

    private HeldRun nextTry() {
        int before = turns().size();
        for (int second = 0; second < 60 && turns().size() == before; second++) {
            pass(1000);
        }
        assertThat(turns()).as("a turn is tried within a minute").hasSize(before + 1);
        return run();
    }

    private List<String> toldChats() {
        time.settle();
        return channel.posted.stream()
                .filter(message -> message.text().contains(NOTICE))
                .map(message -> message.route().chat())
                .toList();
    }

    private List<String> answers() {
        return replies().stream()
                .filter(reply -> reply.startsWith("re: "))
                .map(reply -> reply.replace("+resume", ""))
                .toList();
    }

    @ParameterizedTest
    @CsvSource({"1, 1000000000", "3, 1000000000", "1, 1"})
    void fiftyMessagesWaitOutTwoMinutesAndEachSenderIsToldOnce(int shards, long budget) {
        with(builder -> builder.shards(shards));
        limitMemory(budget);
        start();
        List<String> people =
                IntStream.range(0, 50).mapToObj(index -> "p" + index).toList();
        people.forEach(name -> sendAs(name, name));
        agent.live().forEach(HeldRun::notNow);
        assertThat(laneway.lanes().view()).allMatch(lane -> lane.active() == 0);
        assertThat(stayDown(120)).hasSizeBetween(4, 12);
        assertThat(people).allMatch(name -> state(name) == WAITING);
        assertThat(laneway.load()).isEqualTo(new Load(50, 0, 50));
        nextTry().answer();
        assertThat(agent.live()).hasSize(4);
        drain();
        assertThat(people).allMatch(name -> state(name) == ANSWERED);
        assertThat(answers()).hasSize(50);
        assertThat(toldChats()).containsExactlyInAnyOrderElementsOf(people);
    }

    @Test
    void theTurnKeepsItsPlaceAndWhatItHadStoredAndIsResumed() {
        queue("mode: 'followup', debounceMs: 0");
        send("a", "b");
        HeldRun first = run();
        first.act(turn -> {
            turn.state().append("a tool's result");
            turn.reply().append("half an ans");
        });
        first.notNow();
        assertThat(status("a").progress().why().code()).isEqualTo(Reason.Code.UNAVAILABLE);
        assertThat(laneway.session(SESSION).orElseThrow().waiting()).hasSize(2);
        assertThat(events(EngineEvent.RunDeferred.class)).hasSize(1);
        send("c");
        Turn again = nextTry().turn;
        assertThat(again.id()).isEqualTo(first.turn.id());
        assertThat(again.isResumed()).isTrue();
        assertThat(again.state().newestFirst()).containsExactly("a tool's result");
        drain();
        assertThat(answers()).containsExactly("re: a", "re: b", "re: c");
        assertThat(replies()).hasSize(4).first().asString().contains(NOTICE);
    }

    @Test
    void theWaitThatAProviderAsksForIsHeeded() {
        start();
        send("a");
        run().act(turn -> {
            throw new NotNowException("too many requests", Duration.ofSeconds(45));
        });
        assertThat(stayDown(46)).containsExactly(45);
    }

    @Test
    void anotherRuntimeGoesOnAndCommandsAreAnswered() {
        with(builder -> builder.runtime("second", turn -> RunResult.answer("fine")));
        start("{ agents: { defaults: { runtime: 'held', maxConcurrent: 1 } } }");
        send("a");
        run().notNow();
        assertThat(laneway.ask(Submission.to("s", "b").runtime("second").build())
                        .join()
                        .text())
                .isEqualTo("fine");
        assertThat(command("/queue list")).contains("`a`").doesNotContain("place 0");
        assertThat(stayDown(10)).isNotEmpty();
    }

    @Test
    void aWaitingMessageCanBeCancelledAndIsNotTriedAgain() {
        start();
        send("a");
        run().notNow();
        sendAs("other", "b");
        send("/stop");
        laneway.cancel(status("b").message().number(), Requester.ADMIN);
        assertThat(states("a", "b")).containsExactly(CANCELLED, CANCELLED);
        assertThat(stayDown(60)).isEmpty();
        sendAs("third", "c");
        assertThat(state("c")).isEqualTo(RUNNING);
        assertThat(toldChats()).containsExactly("user", "other");
    }

    @Test
    void cancellingTheTurnThatTriesLetsTheNextOneTry() {
        start();
        send("a");
        run().notNow();
        sendAs("other", "b");
        nextTry();
        send("/stop");
        nextTry().answer();
        assertThat(states("a", "b")).containsExactly(CANCELLED, ANSWERED);
    }

    @Test
    void aTryThatFailsForReasonsOfItsOwnLetsTheNextOneTry() {
        start();
        send("a");
        run().notNow();
        sendAs("other", "b");
        nextTry().end(RunResult.failed("the request is too long"));
        nextTry().answer();
        assertThat(states("a", "b")).containsExactly(FAILED, ANSWERED);
    }

    @Test
    void eachMessageFailsOnceItHasWaitedForRetryForSeconds() {
        start("{ agents: { defaults: { retryForSeconds: 60 } }, messages: { queue: { mode: 'followup' } } }");
        send("a", "b");
        run().notNow();
        stayDown(30);
        sendAs("other", "c");
        stayDown(29);
        assertThat(states("a", "b", "c")).containsOnly(WAITING);
        stayDown(3);
        assertThat(states("a", "b", "c")).containsExactly(FAILED, FAILED, WAITING);
        assertThat(status("a").progress().why().code()).isEqualTo(Reason.Code.UNAVAILABLE);
        stayDown(30);
        assertThat(state("c")).isEqualTo(FAILED);
        assertThat(replies())
                .filteredOn(reply -> reply.contains("could not be answered"))
                .hasSize(3);
        assertThat(laneway.load()).isEqualTo(new Load(0, 0, 0));
    }

    @Test
    void aMessageDoesNotInheritTheWaitOfOneThatWasCancelled() {
        start("{ agents: { defaults: { retryForSeconds: 60 } }, messages: { queue: { mode: 'followup' } } }");
        sendAs("other", "first");
        run().act(turn -> {
            throw new NotNowException("too many requests", Duration.ofMinutes(5));
        });
        send("old");
        pass(50_000);
        send("new");
        laneway.cancel(status("old").message().number(), Requester.ADMIN);
        pass(59_000);
        assertThat(state("new")).isEqualTo(WAITING);
        pass(2000);
        assertThat(state("new")).isEqualTo(FAILED);
    }

    @Test
    void sessionsThatAreLeftInTheStoreFailInTimeTooAndSaySo() {
        limitMemory(1);
        start("{ agents: { defaults: { retryForSeconds: 20, maxConcurrent: 1 } } }");
        List<String> people =
                IntStream.range(0, 200).mapToObj(index -> "p" + index).toList();
        people.forEach(name -> sendAs(name, name));
        run().notNow();
        stayDown(30);
        assertThat(people).allMatch(name -> state(name) == FAILED);
        assertThat(toldChats()).contains("p0", "p1").doesNotHaveDuplicates();
        assertThat(channel.posted)
                .filteredOn(message -> !message.text().contains(NOTICE))
                .map(message -> message.route().chat())
                .containsExactlyInAnyOrderElementsOf(people);
    }

    @Test
    void withNoPatienceATurnFailsAtOnceAndTheNextIsTried() {
        start("{ agents: { defaults: { retryForSeconds: 0, maxConcurrent: 1 } } }");
        send("a");
        sendAs("other", "b");
        run().notNow();
        assertThat(states("a", "b")).containsExactly(FAILED, RUNNING);
        assertThat(replies()).singleElement().asString().contains("the agent was not available");
    }

    @Test
    void restartsNeitherCountAsCrashesOfAWaitingTurnNorRenewItsTime() {
        start("{ agents: { defaults: { retryForSeconds: 100 } } }");
        send("a");
        run().notNow();
        for (int count = 0; count < 4; count++) {
            stayDown(20);
            crash();
            run().notNow();
        }
        assertThat(state("a")).isEqualTo(WAITING);
        assertThat(toldChats()).containsExactly("user");
        stayDown(22);
        assertThat(status("a").progress().why().code()).isEqualTo(Reason.Code.UNAVAILABLE);
        assertThat(state("a")).isEqualTo(FAILED);
    }

    @Test
    void afterARestartAllThatWaitedIsAnsweredInOrder() {
        start(ONE_AT_A_TIME);
        send("a", "/followup b");
        run().notNow();
        sendAs("other", "c");
        crash(Duration.ofMinutes(5));
        drain();
        assertThat(answers()).containsExactly("re: a", "re: c", "re: b");
    }

    @Test
    void aReloadDuringAnOutageTellsNobodyAgainAndLetsNoMoreTurnsThrough() {
        start();
        send("a");
        run().notNow();
        sendAs("other", "b");
        store.failNext(Change.AddMessage.class, Failure.REFUSED);
        sendAs("third", "refused");
        assertThat(stayDown(40)).hasSizeBetween(3, 8);
        nextTry();
        drain();
        assertThat(answers()).containsExactlyInAnyOrder("re: a", "re: b");
        assertThat(toldChats()).containsExactly("user", "other");
    }

    @Test
    void steersReachTheAgentOnceWhetherTakenBeforeOrSentDuringTheOutage() {
        start();
        send("a", "confirmed");
        run().absorb();
        send("unconfirmed");
        run().take();
        run().notNow();
        send("during");
        assertThat(states("a", "confirmed", "unconfirmed", "during")).containsOnly(WAITING);
        assertThat(nextTry()).hasToString("a+confirmed+resume");
        drain();
        assertThat(answers()).containsExactly("re: a+confirmed", "re: unconfirmed", "re: during");
    }

    @Test
    void anInterruptReplacesAWaitingTurn() {
        start();
        send("a");
        run().notNow();
        send("/queue interrupt b");
        assertThat(states("a", "b")).containsExactly(CANCELLED, WAITING);
        nextTry().answer();
        assertThat(answers()).containsExactly("re: b");
    }

    @Test
    void aParentWaitsForItsSubagentForLongerThanASilentRunMay() {
        start();
        send("a");
        HeldRun parent = run();
        CompletableFuture<RunResult> result =
                parent.call(() -> parent.turn.subagents().ask("child"));
        run().notNow();
        for (int tries = 0; tries < 20; tries++) {
            nextTry().notNow();
        }
        assertThat(time.now()).isGreaterThan(Duration.ofMinutes(7).toMillis());
        nextTry().answer();
        assertThat(result).isCompletedWithValue(RunResult.answer("re: child+resume"));
    }

    @Test
    void aTurnWhoseLaneIsHeldByAWaitingParentDoesNotKeepTheSubagentFromBeingTried() {
        start(ONE_AT_A_TIME);
        send("a");
        HeldRun parent = run();
        CompletableFuture<RunResult> result =
                parent.call(() -> parent.turn.subagents().ask("child"));
        run().notNow();
        sendAs("other", "b");
        nextTry().notNow();
        nextTry().answer();
        assertThat(result).isCompletedWithValue(RunResult.answer("re: child+resume"));
        drain();
        assertThat(states("a", "b")).containsOnly(ANSWERED);
    }

    @Test
    void theSubagentThatATryWaitsForIsTried() {
        start();
        send("a");
        run().notNow();
        HeldRun parent = nextTry();
        CompletableFuture<RunResult> result =
                parent.call(() -> parent.turn.subagents().ask("child"));
        pass(Duration.ofMinutes(1));
        agent.of("child").answer();
        assertThat(result).isCompletedWithValue(RunResult.answer("re: child"));
    }

    @Test
    void aDetachedSubagentsResultComesAfterTheOutage() {
        start();
        send("a");
        run().act(turn -> turn.subagents().spawn("child"));
        agent.of("a").answer();
        run().notNow();
        nextTry().end(RunResult.answer("42"));
        assertThat(run().turn.prompt()).contains("42");
        assertThat(toldChats()).isEmpty();
    }
}

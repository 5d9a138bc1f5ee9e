package dev.laneway.core.scenario;

import static dev.laneway.core.message.MessageState.RUNNING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.api.Task;
import dev.laneway.core.message.Keys;
import dev.laneway.sdk.runtime.RunResult;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SubagentsTest extends Scenario {
    private static CompletableFuture<RunResult> ask(HeldRun parent, String task) {
        return parent.call(() -> parent.turn.subagents().ask(task));
    }

    private List<String> tasks() {
        time.settle();
        return laneway.tasks().list(1000).stream()
                .sorted(Comparator.comparingLong(Task::id))
                .map(task -> task.name() + " " + task.state().id())
                .toList();
    }

    @Test
    void aSubagentTakesNoMainSlotAndItsResultComesBackThroughTheQueue() {
        start("{ agents: { defaults: { maxConcurrent: 1 } } }");
        send("a");
        run().act(turn -> turn.subagents().spawn("child"));
        assertThat(tasks()).containsExactly("child running");
        assertThat(run().turn.conversationId()).isNotEqualTo(agent.of("a").turn.conversationId());
        agent.of("a").answer();
        agent.of("child").end(RunResult.answer("42"));
        assertThat(run().turn.prompt()).contains("(child) has finished", "42");
        run().end(RunResult.answer("It is 42."));
        assertThat(replies()).containsExactly("re: a", "It is 42.");
        assertThat(tasks()).containsExactly("child succeeded");
    }

    @Test
    void aResultSteersALiveParentAndNeverInterruptsOne() {
        queue("mode: 'interrupt'");
        send("a");
        HeldRun parent = run();
        parent.act(turn -> turn.subagents().spawn("first"));
        run().end(RunResult.failed("no luck"));
        assertThat(state("a")).isEqualTo(RUNNING);
        send("/queue steer");
        parent.act(turn -> turn.subagents().spawn("second"));
        run().answer();
        assertThat(parent.absorb()).contains("re: second");
        drain();
        assertThat(turns().getLast()).contains("did not finish: the agent failed");
    }

    @Test
    void stoppingTheParentStopsItsDescendantsEvenAfterItsRunHasEnded() {
        start();
        send("a");
        run().act(turn -> turn.subagents().spawn("child"));
        run().act(turn -> turn.subagents().spawn("grandchild"));
        agent.of("a").answer();
        assertThat(command("/stop")).isEqualTo("Stopped 2 subagents.");
        pass(10_000);
        assertThat(tasks()).containsExactly("child cancelled", "grandchild cancelled");
        assertThat(agent.live()).isEmpty();
    }

    @Test
    void anInterruptStopsTheRunsChildrenAndSomebodyElsesStopDoesNot() {
        queue("mode: 'interrupt'");
        sendInGroup("one", "a");
        run().act(turn -> turn.subagents().spawn("child"));
        sendInGroup("two", "/stop");
        assertThat(tasks()).containsExactly("child running");
        sendInGroup("one", "b");
        assertThat(tasks()).containsExactly("child cancelled");
    }

    @Test
    void aResultThatComesAfterItsParentSubagentHasEndedStillReachesThePerson() {
        start();
        send("a");
        run().act(turn -> turn.subagents().spawn("child"));
        run().act(turn -> turn.subagents().spawn("grandchild"));
        agent.of("a").answer();
        agent.of("child").answer();
        agent.of("grandchild").end(RunResult.answer("deep finding"));
        drain();
        assertThat(String.join("", replies())).contains("deep finding");
    }

    @Test
    void subagentsNestThreeDeep() {
        start();
        send("a");
        Stream.of("one", "two", "three")
                .forEach(task -> assertThat(ask(run(), task)).isNotDone());
        assertThat(ask(run(), "four")).isCompletedWithValue(RunResult.failed("Subagents nest at most 3 deep."));
    }

    @Test
    void withEveryLimitAtOneNothingDeadlocks() {
        start("{ agents: { defaults: { maxConcurrent: 1, subagents: { maxConcurrent: 1 } } } }");
        send("a");
        CompletableFuture<RunResult> child = ask(run(), "child");
        assertThat(ask(run(), "impossible").getNow(null).toString()).contains("subagent", "could never start");
        HeldRun subagent = run();
        CompletableFuture<RunResult> nested =
                subagent.call(() -> subagent.turn.subagents().nested("nested"));
        drainInnermostFirst();
        assertThat(nested).isCompletedWithValue(RunResult.answer("re: nested"));
        assertThat(child).isCompletedWithValue(RunResult.answer("re: child"));
        assertThat(tasks()).containsExactly("child succeeded", "impossible failed", "nested succeeded");
    }

    private void drainInnermostFirst() {
        agent.live().reversed().forEach(HeldRun::answer);
    }

    @Test
    void ofEightSubagentsThatEachWaitForAChildOnlyTheLastIsRefused() {
        start();
        send("a");
        HeldRun parent = run();
        IntStream.range(0, 8).forEach(i -> parent.act(turn -> turn.subagents().spawn("s" + i)));
        List<CompletableFuture<RunResult>> children = IntStream.range(0, 8)
                .mapToObj(i -> ask(agent.of("s" + i), "c" + i))
                .toList();
        assertThat(children.subList(0, 7)).noneMatch(CompletableFuture::isDone);
        assertThat(children.getLast().getNow(null)).isInstanceOf(RunResult.Failed.class);
        drain();
        assertThat(tasks())
                .hasSize(16)
                .filteredOn(task -> !task.endsWith("succeeded"))
                .containsExactly("c7 failed");
    }

    @Test
    void aPersonsMessageStartsAtOnceBehindFiveHundredBackgroundRuns() {
        start();
        sendAs("other", "a");
        run().act(turn -> {
            for (int i = 0; i < 508; i++) {
                turn.subagents().spawn("job " + i);
            }
        });
        assertThat(tasks()).filteredOn(task -> task.endsWith("waiting")).hasSize(500);
        send("urgent");
        assertThat(state("urgent")).isEqualTo(RUNNING);
    }

    @Test
    void afterACrashADetachedTaskResumesAndAnAwaitedOneIsLost() {
        start();
        send("a");
        HeldRun parent = run();
        parent.act(turn -> turn.subagents().spawn("detached"));
        assertThat(ask(parent, "awaited")).isNotDone();
        crash();
        assertThat(tasks()).containsExactly("detached running", "awaited lost");
        agent.of("detached+resume").answer();
        assertThat(agent.of("a+resume").absorb()).contains("has finished");
    }

    @Test
    void aTaskCanTimeOutOrBeCancelledAndIsForgottenAfterSevenDays() {
        start("{ agents: { defaults: { timeoutSeconds: 5 } } }");
        send("a");
        HeldRun parent = run();
        parent.act(turn -> turn.subagents().spawn("slow"));
        String conversation = run().turn.conversationId();
        run().act(turn -> turn.state().append("history"));
        CompletableFuture<RunResult> unwanted = ask(parent, "unwanted");
        assertThat(laneway.tasks().cancel(laneway.tasks().list(1).getFirst().id()))
                .isTrue();
        parent.answer();
        assertThat(unwanted).isCompletedWithValue(RunResult.failed("it was cancelled"));
        pass(5000);
        drain();
        crash(Duration.ofDays(6));
        assertThat(tasks()).containsExactly("slow timed_out", "unwanted cancelled");
        assertThat(store.contents.logSize(Keys.conversationSpace(conversation, "held")))
                .isOne();
        crash(Duration.ofDays(1));
        assertThat(tasks()).isEmpty();
        assertThat(laneway.sessions("", 10)).hasSize(1);
        assertThat(store.contents.logSize(Keys.conversationSpace(conversation, "held")))
                .isZero();
    }

    @Test
    void aSubagentThatCrashesTooOftenIsReportedToAParentThatIsRestoredAfterIt() {
        queue("mode: 'followup', debounceMs: '1h'");
        send("a");
        run().act(turn -> turn.subagents().spawn("child"));
        send("b");
        agent.of("a").answer();
        IntStream.range(0, 3).forEach(i -> crash());
        assertThat(tasks()).containsExactly("child lost");
        assertThat(laneway.session(SESSION).orElseThrow().open()).hasSize(2);
    }

    @Test
    void aSubagentThatIsAtWorkAgainOnItsOwnChildsResultCanBeStopped() {
        start();
        send("a");
        run().act(turn -> turn.subagents().spawn("child"));
        run().act(turn -> turn.subagents().spawn("grandchild"));
        agent.of("child").answer();
        agent.of("grandchild").answer();
        assertThat(tasks()).containsExactly("child running", "grandchild succeeded");
        send("/stop");
        pass(10_000);
        assertThat(agent.live()).isEmpty();
        assertThat(tasks()).containsExactly("child cancelled", "grandchild succeeded");
    }
}

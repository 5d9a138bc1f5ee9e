package dev.laneway.core.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.Reflection;
import dev.laneway.core.Answer;
import dev.laneway.core.admission.Admitted;
import dev.laneway.core.api.Load;
import dev.laneway.core.api.Task;
import dev.laneway.core.cluster.Cluster;
import dev.laneway.core.cluster.InProcessCluster.Fate;
import dev.laneway.core.cluster.Member;
import dev.laneway.core.lane.LaneView;
import dev.laneway.core.session.BacklogLimits;
import dev.laneway.core.session.SessionView;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

/** A shard is handed over, lost and taken again while its sessions have work. */
class MovingShardsTest extends NodesScenario {
    @Test
    void aRunThatEndsWithinTheGraceIsNotCut() {
        start();
        send(b, "one");
        send(b, "two");

        cluster.move(SHARD, "b");
        onA.of("one").answer();

        assertThat(live(onA)).isEmpty();
        assertThat(live(onB)).containsExactly("two");
    }

    @Test
    void noNumberOfHandOversCountsAsACrash() {
        start();
        CompletableFuture<Answer> answer = b.ask(message("one"));

        for (String node : List.of("b", "a", "b", "a", "b")) {
            moveTo(node);
        }

        assertThat(live(onA)).isEmpty();
        onB.of("one+resume").answer();
        assertThat(answer.resultNow().text()).isEqualTo("re: one+resume");
    }

    @Test
    void aSessionsNumbersRiseThoughItsShardReturnsToANodeWithAnOlderRange() {
        start();
        long first = send(a, "one");
        moveTo("b");
        long second = send(a, "two");
        moveTo("a");

        assertThat(List.of(first, second, send(a, "three"))).isSorted();
    }

    @Test
    void aShardThatLeavesGivesBackItsLanesAndItsBacklog() {
        start(
                "{ messages: { queue: { mode: 'followup', debounceMs: 0 } } }",
                builder -> builder.override(
                        binder -> binder.bind(BacklogLimits.class).toInstance(new BacklogLimits(20, 1000, 1000))));
        send(a, "one");
        send(a, "two");

        moveTo("b");
        assertThat(a.load()).isEqualTo(new Load(1, 1, 1));
        assertThat(a.lanes().view().stream().mapToInt(LaneView::active).sum()).isOne();

        onB.of("one+resume").answer();
        onB.of("two").answer();
        moveTo("a");
        send(b, "three");
        assertThat(live(onA)).containsExactly("three");
    }

    @Test
    void aNodeThatWasGivenUpStopsItsRunsUnaskedAndCanHaveTheShardAgain() {
        start();
        send(a, "one");

        cluster.cutOff("a");
        pass(4);
        assertThat(live(onA)).isEmpty();
        assertThat(live(onB)).containsExactly("one+resume");

        cluster.rejoin("a");
        moveTo("a");
        onA.of("one+resume").answer();
        assertThat(history()).containsExactly("one", "re: one+resume");
        assertThat(a.storeTrouble()).isEmpty();
    }

    @Test
    void aRunThatWakesFromAPauseIsAbortedBeforeItsNextCall() {
        start();
        send(a, "one");
        HeldRun frozen = onA.of("one");
        cluster.cutOff("a");
        CountDownLatch awake = new CountDownLatch(1);
        CompletableFuture<Boolean> wasAborted = frozen.call(() -> {
            awake.await();
            frozen.turn.modelCall("model").close();
            return frozen.turn.isAborted();
        });

        // The run wakes ahead of the node's own timers.
        time.after(0, awake::countDown);
        time.pause(Duration.ofSeconds(30));

        assertThat(wasAborted).isCompletedWithValue(true);
    }

    @Test
    void runsWaitOutAStoreThatIsAwayWhileEveryNodeIsInReach() {
        start();
        send(b, "one");

        store.fill();
        pass(60);
        assertThat(submit(b, message("two")).resultNow()).isInstanceOf(Admitted.Refused.class);
        store.mend();
        onA.of("one").answer();
        pass(2);

        assertThat(history()).containsExactly("one", "re: one");
    }

    @Test
    void aNodeThatReachesNeitherTheStoreNorAnotherNodeStopsItsRunsWhileItsLoopIsStuck() {
        a = node(
                "a",
                "{}",
                builder -> builder.runtime(onA.runtime())
                        .cluster(cluster.node("a").andThen(MovingShardsTest::withOthersOutOfReach)));
        b = node("b", "{}", builder -> builder.runtime(onB.runtime()));
        send(a, "one");

        store.hold("commit");
        pass(8);
        assertThat(live(onA)).containsExactly("one");
        pass(4);
        assertThat(live(onA)).isEmpty();

        store.mend();
        moveTo("b");
        assertThat(live(onB)).containsExactly("one+resume");
    }

    private static Cluster withOthersOutOfReach(Cluster real) {
        return Reflection.newProxy(
                Cluster.class,
                (proxy, method, arguments) -> method.getName().equals("members")
                        ? real.members().stream()
                                .map(it -> new Member(it.id(), it.address(), Member.State.UNREACHABLE))
                                .toList()
                        : method.invoke(real, arguments));
    }

    @Test
    void aShardThatIsFencedWhereItLivesIsPlacedAnew() {
        start();
        store.contents.claim(0, "a late claim");

        CompletableFuture<Admitted> admitted = submit(b, message("one"));
        pass(1);

        assertThat(admitted.resultNow()).isInstanceOf(Admitted.Stored.class);
        assertThat(history()).containsExactly("one");
    }

    @Test
    void aShardThatCouldNotBeLoadedIsTakenAtTheNextTry() {
        start();
        send(a, "one");
        store.failCalls("scanOpen", 1);

        cluster.move(SHARD, "b");
        pass(3);

        assertThat(store.failures()).isOne();
        assertThat(live(onB)).containsExactly("one+resume");
    }

    @Test
    void anAnswerWhoseEventWasLostWithItsNodeIsFoundInTheStore() {
        start();
        CompletableFuture<Answer> answer = b.ask(message("one"));
        time.settle();
        cluster.fates(() -> Fate.REQUEST_LOST);
        onA.of("one").answer();
        assertThat(answer).isNotDone();

        cluster.cutOff("a");
        pass(1);

        assertThat(answer.resultNow().text()).isEqualTo("re: one");
    }

    @Test
    void aSessionIsShownAsStoredWhileItsShardDoesNotAnswer() {
        start();
        send(a, "one");
        cluster.fates(() -> Fate.REQUEST_LOST);

        CompletableFuture<Optional<SessionView>> view =
                CompletableFuture.supplyAsync(() -> b.session("s"), work -> time.startVirtual("A client", work));
        pass(3);

        assertThat(view.resultNow().orElseThrow().open()).hasSize(1);
    }

    @Test
    void eachCronFiringHappensOnceWhereverItsShardIs() {
        start("{ cron: { jobs: [{ id: 'job', every: '1m', prompt: 'tick' }] } }");

        for (String node : List.of("b", "a", "b", "a")) {
            moveTo(node);
            pass(59);
            List.of(onA, onB).forEach(agent -> agent.live().forEach(HeldRun::answer));
        }

        assertThat(b.tasks().list(10)).hasSize(4).allMatch(task -> task.state() == Task.State.SUCCEEDED);
    }

    @Test
    void onlyTheNodeWithTheSessionSendsItsHeartbeat() {
        start("{ agents: { defaults: { heartbeat: { every: '1m', prompt: 'beat' } } } }");
        moveTo("b");

        pass(60);

        assertThat(onA.runs()).isEmpty();
        assertThat(live(onB)).containsExactly("beat");
    }

    @Test
    void aFiringThatDecidesTheShardOfAnOpenSubagentIsNotSwept() {
        String config = "{ cron: { jobs: [{ id: 'job', every: '1h', prompt: 'tick' }] } }";
        start(config);
        var unused = a.cron().run("job");
        time.settle();
        long firing = a.tasks().list(1).getFirst().id();
        onA.of("tick").act(turn -> turn.subagents().spawn("count"));
        onA.of("tick").answer();
        stop(b);
        stop(a);
        time.pause(Duration.ofDays(8));

        start(config);

        assertThat(a.tasks().find(firing)).isPresent();
    }
}

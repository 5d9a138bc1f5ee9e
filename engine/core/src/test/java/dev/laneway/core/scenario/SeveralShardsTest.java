package dev.laneway.core.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.admission.Admitted;
import dev.laneway.core.admission.Submission;
import dev.laneway.core.api.Task;
import dev.laneway.core.cluster.InProcessCluster;
import dev.laneway.core.internal.remote.Units;
import dev.laneway.core.message.Requester;
import dev.laneway.sdk.Route;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Eight shards, of which {@code b} has the one with the session {@code t}. */
class SeveralShardsTest extends NodesScenario {
    private static final int SHARDS = 8;

    @BeforeEach
    void spread() {
        cluster = new InProcessCluster(time, store.open(), SHARDS);
        start();
        cluster.move(Units.ofShard("t".hashCode() % SHARDS), "b");
    }

    @Test
    void oneIdThatReachesTwoShardsAtOnceIsAdmittedOnce() {
        Runnable commit = store.hold("commit");
        List<CompletableFuture<Admitted>> answers = Stream.of("s", "t")
                .map(session -> Submission.to(session, "hello")
                        .id("same")
                        .route(Route.of("app", "chat"))
                        .build())
                .map(submission -> submit(a, submission))
                .toList();

        commit.run();
        time.settle();

        assertThat(answers.stream().map(answer -> answer.resultNow().getClass().getSimpleName()))
                .containsExactlyInAnyOrder("Stored", "Duplicate");
        assertThat(a.load().liveRuns()).isOne();
    }

    @Test
    void theNewestTaskIsListedFirstWhicheverNodeMadeIt() {
        send(a, "one");
        submit(a, Submission.to("t", "two").build());
        HeldRun first = onA.of("one");
        HeldRun second = onB.of("two");

        first.act(turn -> turn.subagents().spawn("1"));
        second.act(turn -> turn.subagents().spawn("2"));
        first.act(turn -> turn.subagents().spawn("3"));

        assertThat(b.tasks().list(10)).map(Task::name).containsExactly("3", "2", "1");
    }

    @Test
    void shardsThatAreTakenTogetherShareTheirScans() {
        send(a, "one");
        int before = store.calls("scanOpen");
        Runnable scan = store.hold("scanOpen");

        cluster.cutOff("a");
        scan.run();
        time.settle();

        assertThat(live(onB)).containsExactly("one+resume");
        assertThat(store.calls("scanOpen") - before).isEqualTo(2);
    }

    @Test
    void oldTasksAreSweptThoughTheOldestAreAllAnotherShards() {
        send(a, "one");
        submit(a, Submission.to("t", "two").build());
        for (HeldRun parent : List.of(onA.of("one"), onB.of("two"))) {
            parent.act(turn -> {
                for (int task = 0; task < 110; task++) {
                    turn.subagents().spawn("count");
                }
            });
            a.stop(parent == onA.runs().getFirst() ? "s" : "t", Requester.ADMIN);
        }
        assertThat(a.tasks().list(1000)).hasSize(220);

        time.pause(Duration.ofDays(8));

        assertThat(a.tasks().list(1000)).isEmpty();
    }
}

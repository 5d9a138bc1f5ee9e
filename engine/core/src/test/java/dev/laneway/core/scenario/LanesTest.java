package dev.laneway.core.scenario;

import static dev.laneway.core.message.MessageState.ANSWERED;
import static dev.laneway.core.message.MessageState.RUNNING;
import static dev.laneway.core.message.MessageState.WAITING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.core.admission.Submission;
import dev.laneway.core.api.Load;
import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.lane.LaneDeadlockException;
import dev.laneway.core.message.Requester;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LanesTest extends Scenario {
    private static final String ONE_SLOT =
            "{ agents: { defaults: { maxConcurrent: 1 } }, messages: { queue: { mode: '%s', debounceMs: 0 } } }";

    @Test
    void fourSessionsRunAtOnceAndAWaitingTurnIsNotAnActiveRun() {
        start();
        IntStream.range(0, 5).forEach(i -> laneway.send("s" + i, "t" + i));
        assertThat(turns()).containsExactlyInAnyOrder("t0", "t1", "t2", "t3");
        assertThat(state("t4")).isEqualTo(WAITING);
        assertThat(laneway.session("s4").orElseThrow().run()).isEmpty();
        assertThat(laneway.lanes().view())
                .extracting(lane -> lane.name() + " " + lane.limit())
                .containsExactlyInAnyOrder("main 4", "subagent 8", "nested 1", "cron 8", "cron-nested 8");
    }

    @Test
    void eachTurnQueuesAfreshSoABusySessionStarvesNobody() {
        start(ONE_SLOT.formatted("followup"));
        Stream.of("a1", "a2", "a3").forEach(text -> sendAs("one", text));
        Stream.of("b1", "b2").forEach(text -> sendAs("two", text));
        drain();
        assertThat(turns()).containsExactly("a1", "b1", "a2", "b2", "a3");
    }

    @Test
    void theBatchIsFormedWhenTheSlotIsGranted() {
        start(ONE_SLOT.formatted("collect"));
        sendAs("one", "a");
        send("b", "c", "d");
        laneway.cancel(status("b").message().number(), Requester.ADMIN);
        pass(2001);
        drain();
        assertThat(turns()).containsExactly("a", "c+d");
        assertThat(log.containing("queued for 2001ms"))
                .singleElement()
                .asString()
                .startsWith("DEBUG");
    }

    @Test
    void aRaisedLimitStartsWaitersAtOnceAndALoweredOneStopsNothing() {
        start(ONE_SLOT.formatted("steer"));
        Stream.of("a", "b", "c").forEach(text -> sendAs(text, text));
        laneway.lanes().setLimit("main", 2);
        assertThat(states("a", "b", "c")).containsExactly(RUNNING, RUNNING, WAITING);
        laneway.lanes().setLimit("main", 1);
        agent.of("a").answer();
        assertThat(states("b", "c")).containsExactly(RUNNING, WAITING);
    }

    @Test
    void aTurnAndAProgramsOwnWorkShareANamedLane() {
        start("{ lanes: { reports: 1 } }");
        laneway.send(Submission.to("s", "a").lane("reports").build());
        CompletableFuture<String> work = laneway.lanes().submit("reports", () -> "done");
        time.settle();
        assertThat(work).isNotDone();
        run().answer();
        assertThat(work).isCompletedWithValue("done");
    }

    @Test
    void aRunThatAsksForTheOnlySlotOfItsOwnLaneFailsAtOnce() {
        start(ONE_SLOT.formatted("steer"));
        send("a");
        run().act(turn -> assertThatThrownBy(() -> laneway.lanes().call("main", () -> "never"))
                .isInstanceOf(LaneDeadlockException.class)
                .hasMessageContaining("\"main\""));
        run().answer();
        assertThat(state("a")).isEqualTo(ANSWERED);
    }

    @Test
    void anIdleSessionHoldsNoMemory() {
        start();
        send("a", "/queue collect");
        sendAs("other", "/status");
        drain();
        assertThat(laneway.load()).isEqualTo(new Load(0, 0, 0));
        assertThat(events(EngineEvent.SessionIdle.class)).hasSize(1);
    }

    @Test
    void whenTheMessageThatAskedForALaneIsCancelledTheNextAsksForItsOwn() {
        start(ONE_SLOT.formatted("collect"));
        laneway.send(Submission.to("s", "away").runtime("missing").build());
        laneway.send(Submission.to("s", "a").lane("reports").build());
        laneway.send("s", "b");
        assertThat(laneway.ask("s", "/status").join().text()).startsWith("Waiting for the runtime missing");
        laneway.cancel(status("away").message().number(), Requester.ADMIN);
        drain();
        assertThat(events(EngineEvent.RunStarted.class))
                .extracting(EngineEvent.RunStarted::lane)
                .containsExactly("reports", "main");
    }
}

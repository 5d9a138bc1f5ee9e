package dev.laneway.core.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.internal.lane.LaneNames;
import dev.laneway.core.internal.queue.Moment;
import dev.laneway.core.internal.queue.SessionMachine;
import dev.laneway.core.internal.queue.Transition;
import dev.laneway.core.message.Content;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Handling;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageProgress;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.Mode;
import dev.laneway.core.message.Origin;
import dev.laneway.core.message.QueueOverride;
import dev.laneway.core.message.Reason;
import dev.laneway.core.message.Via;
import dev.laneway.core.store.SessionRecord;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.runtime.TurnMessage;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Random histories of the session state machine. A seed always gives the same history. */
class MachineSimulationTest {
    private static final Seeds SEEDS = new Seeds("simulation.machine", 1000);

    @Test
    @Timeout(value = 1, unit = TimeUnit.HOURS)
    void everyHistoryKeepsThePromises() {
        SEEDS.stream().forEach(MachineSimulationTest::simulate);
    }

    @Test
    void aSeedRepeatsItsHistory() {
        assertThat(simulate(7)).hasToString(simulate(7).toString());
        assertThat(simulate(7).toString()).isNotEqualTo(simulate(8).toString());
    }

    /** Random histories reach this about once in ten thousand, too seldom for the usual number of seeds. */
    @Test
    void aRestartKeepsASummaryToItsHundredLines() {
        Origin origin =
                new Origin(Route.of("chat", "ana"), Sender.of("ana"), TurnMessage.Role.USER, Set.of(), false, false);
        Handling handling = new Handling(Mode.STEER, 0, List.of(LaneNames.MAIN), null);
        List<Entry> lines = LongStream.rangeClosed(1, 102)
                .mapToObj(number -> new Message(number, "m" + number, "A", origin, Content.of("hello"), handling, 0))
                .map(message -> new Entry(
                        message, MessageProgress.waiting(Via.SUMMARY, Reason.Code.QUEUE_FULL.because("folded"))))
                .toList();

        Transition restored = SessionMachine.restore(
                new SessionRecord("A", "A", 0, QueueOverride.NONE, 0), lines, null, new Moment(0, 0));

        assertThat(restored.ended(MessageState.DROPPED))
                .extracting(Entry::number)
                .containsExactly(1L, 2L);
        assertThat(restored.state().folded()).hasSize(100);
    }

    static Trace simulate(long seed) {
        Trace trace = new Trace();
        try {
            new MachineWorld(seed, trace).run();
        } catch (AssertionError | RuntimeException broken) {
            throw SEEDS.failure(seed, trace, broken);
        }
        return trace;
    }
}

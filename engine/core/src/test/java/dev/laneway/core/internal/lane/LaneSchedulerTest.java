package dev.laneway.core.internal.lane;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.core.lane.LaneDeadlockException;
import dev.laneway.core.lane.LaneView;
import dev.laneway.core.lane.Lanes;
import dev.laneway.core.time.VirtualTime;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LaneSchedulerTest {
    private final VirtualTime time = new VirtualTime();
    private final LaneScheduler scheduler = new LaneScheduler(new LaneLimits(Map.of("wide", 2)), time);

    private Lease request(String... path) {
        return scheduler.request(List.of(path), "work", null);
    }

    private Lease nested(Lease parent, String... path) {
        return scheduler.request(List.of(path), "nested work", parent);
    }

    private static String states(Lease... leases) {
        return Stream.of(leases)
                .map(lease -> switch (lease.granted().state()) {
                    case SUCCESS -> "granted";
                    case RUNNING -> "waiting";
                    case FAILED, CANCELLED -> "refused";
                })
                .collect(Collectors.joining(" "));
    }

    @Test
    void waitersAreServedInOrderAndOneThatLeavesIsSkipped() {
        Lease holder = request("any");
        Lease leaver = request("any");
        Lease second = request("any");
        Lease third = request("any");
        leaver.release();
        holder.release();
        assertThat(states(leaver, second, third)).isEqualTo("waiting granted waiting");
    }

    @Test
    void releasingTwiceFreesOneSlot() {
        Lease holder = request("any");
        Lease second = request("any");
        Lease third = request("any");
        holder.release();
        holder.release();
        assertThat(states(second, third)).isEqualTo("granted waiting");
    }

    @Test
    void aRaisedLimitStartsWaitersAndALoweredOneStopsNothing() {
        Lease first = request("any");
        Lease second = request("any");
        Lease third = request("any");
        scheduler.setLimit("any", 2);
        assertThat(states(first, second, third)).isEqualTo("granted granted waiting");
        scheduler.setLimit("any", 1);
        first.release();
        assertThat(states(third)).isEqualTo("waiting");
        second.release();
        assertThat(states(third)).isEqualTo("granted");
    }

    @Test
    void aLimitIsAtLeastOneAndASessionHasNone() {
        assertThatThrownBy(() -> scheduler.setLimit("any", 0)).hasMessageContaining("\"any\"");
        assertThatThrownBy(() -> scheduler.setLimit("session:a", 2)).hasMessageContaining("session:a");
    }

    @Test
    void aSessionsNextTurnQueuesBehindOtherSessions() {
        Lease busy = request("session:a", "main");
        Lease busyAgain = request("session:a", "main");
        Lease other = request("session:b", "main");
        busy.release();
        assertThat(states(busyAgain, other)).isEqualTo("waiting granted");
    }

    @Test
    void aLaneWithoutALimitOfItsOwnIsForgottenWhenEmpty() {
        request("any").release();
        assertThat(scheduler.view()).extracting(LaneView::name).containsExactly("wide");
    }

    @Test
    void theWaitIsMeasuredUntilTheLastLaneIsHeld() {
        Lease holder = request("main");
        Lease waiter = request("session:a", "main");
        time.advance(Duration.ofSeconds(3));
        holder.release();
        assertThat(waiter.waitedMs()).isEqualTo(3000);
    }

    @Test
    void aNestedRequestIsRefusedOnlyOnceEveryHolderWaitsForADescendant() {
        Lease first = request("wide");
        Lease second = request("wide");
        Lease firstChild = nested(first, "wide");
        Lease secondChild = nested(second, "wide");
        assertThat(states(firstChild, secondChild)).isEqualTo("waiting refused");
        assertThat(secondChild.granted().exceptionNow())
                .isInstanceOf(LaneDeadlockException.class)
                .hasMessageContaining("\"wide\" (limit 2)");
        second.release();
        assertThat(states(firstChild)).isEqualTo("granted");
    }

    @Test
    void aCycleThroughTwoLanesIsRefused() {
        Lease inA = request("a");
        Lease inB = request("b");
        assertThat(states(nested(inA, "b"), nested(inB, "a"))).isEqualTo("waiting refused");
    }

    @Test
    void loweringALimitRefusesTheNestedRequestThatCountedOnIt() {
        Lease parent = request("wide");
        request("wide");
        Lease child = nested(parent, "wide");
        scheduler.setLimit("wide", 1);
        assertThat(states(child)).isEqualTo("refused");
    }

    @Test
    void whenATurnClosesACycleTheNestedRequestInItIsRefused() {
        Lease earlier = request("session:a");
        Lease turn = request("session:a", "main");
        Lease parent = request("main");
        Lease child = nested(parent, "session:a");
        earlier.release();
        assertThat(states(turn, child)).isEqualTo("waiting refused");
        parent.release();
        assertThat(states(turn)).isEqualTo("granted");
    }

    @Test
    void workThatTakesLanesInOppositeOrdersFailsInsteadOfWedgingThem() {
        Lanes lanes = new EmbedderLanes(scheduler, time);
        Lease inA = request("a");
        Lease inB = request("b");
        CompletableFuture<String> forwards = lanes.submit(List.of("a", "b"), () -> "done");
        CompletableFuture<String> backwards = lanes.submit(List.of("b", "a"), () -> "done");
        inA.release();
        inB.release();
        time.settle();
        assertThat(forwards).isCompletedWithValue("done");
        assertThat(backwards.exceptionNow()).isInstanceOf(LaneDeadlockException.class);
    }
}

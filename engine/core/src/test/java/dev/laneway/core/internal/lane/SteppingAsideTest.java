package dev.laneway.core.internal.lane;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.time.VirtualTime;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class SteppingAsideTest {
    private final LaneScheduler scheduler = new LaneScheduler(new LaneLimits(Map.of("main", 1)), new VirtualTime());

    private Lease turn(String session, Lease parent) {
        return scheduler.request(List.of(LaneNames.ofSession(session), "main"), session, parent);
    }

    @Test
    void aLeaseThatIsReleasedWhileItIsAwayTakesNothingAgain() {
        Lease away = turn("a", null);
        away.stepAside();
        Lease other = turn("b", null);
        CompletableFuture<Void> first = away.comeBack();
        CompletableFuture<Void> second = away.comeBack();
        assertThat(second).isNotDone();

        away.release();
        other.release();

        assertThat(List.of(first, second, away.comeBack())).allMatch(CompletableFuture::isDone);
        assertThat(scheduler.hasRoom("main")).isTrue();
        assertThat(scheduler.sessionHolders()).isEmpty();
    }

    @Test
    void aLeaseThatCouldNeverComeBackOverfillsTheLane() {
        scheduler.setLimit("main", 2);
        Lease parent = turn("a", null);
        Lease child = turn("b", parent);
        child.stepAside();
        scheduler.setLimit("main", 1);

        assertThat(child.comeBack()).isDone();
        assertThat(scheduler.sessionHolders()).hasSize(2);
    }
}

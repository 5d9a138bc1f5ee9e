package dev.laneway.core.internal.lane;

import dev.laneway.core.lane.LaneView;
import dev.laneway.core.time.Timekeeper;
import java.util.List;
import java.util.Map;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.StressOptions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * The commit loop, runs and a program's own threads share the scheduler. However their calls interleave, the lanes must
 * look as if the calls had come one at a time. This uses real threads, because Lincheck's model checker changes
 * identity hash codes, by which the lanes find their leases.
 */
@Tag("e2e")
public class LaneSchedulerLincheckTest {
    private final LaneScheduler scheduler = new LaneScheduler(new LaneLimits(Map.of()), new StoppedClock());
    private final Lease inMain = scheduler.request(List.of("main"), "holder", null);
    private final Lease inSide = scheduler.request(List.of("side"), "holder", null);
    private final Lease waiter = scheduler.request(List.of("session:a", "main"), "waiter", null);

    @Test
    void callsAreLinearizable() {
        new StressOptions()
                .iterations(20)
                .invocationsPerIteration(2000)
                .actorsBefore(1)
                .actorsPerThread(3)
                .actorsAfter(2)
                .check(getClass());
    }

    @Operation
    public void requestATurn() {
        scheduler.request(List.of("session:a", "main"), "turn", null);
    }

    @Operation
    public void nestFromMain() {
        scheduler.request(List.of("side"), "nested", inMain);
    }

    @Operation
    public void nestFromSide() {
        scheduler.request(List.of("main"), "nested", inSide);
    }

    @Operation
    public void releaseTheHolder() {
        inMain.release();
    }

    @Operation
    public void releaseTheWaiter() {
        waiter.release();
    }

    @Operation
    public void setLimit(boolean raised) {
        scheduler.setLimit("main", raised ? 2 : 1);
    }

    @Operation
    public List<LaneView> view() {
        return scheduler.view();
    }

    /** Lincheck walks every object that a test holds, and cannot read into those of virtual time. */
    private static final class StoppedClock implements Timekeeper {
        @Override
        public long now() {
            return 0;
        }

        @Override
        public long wallClock() {
            return 0;
        }

        @Override
        public Timer after(long delayMs, Runnable action) {
            return Timer.NONE;
        }
    }
}

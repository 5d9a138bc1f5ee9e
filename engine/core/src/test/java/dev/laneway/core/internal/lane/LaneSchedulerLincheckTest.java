package dev.laneway.core.internal.lane;

import static com.google.common.base.Preconditions.checkState;

import dev.laneway.core.lincheck.LincheckTest;
import dev.laneway.core.lincheck.StoppedClock;
import java.util.List;
import java.util.Map;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Validate;

/** The commit loops, runs and a program's own threads share the lanes, which look as if the calls had come one at a time. */
public final class LaneSchedulerLincheckTest extends LincheckTest {
    private final LaneScheduler scheduler = new LaneScheduler(new LaneLimits(Map.of()), new StoppedClock());

    /** Made by the first operation. A lane finds a lease by its identity hash code, which differs within operations. */
    private Leases leases;

    @Operation
    public void nest(boolean fromMain) {
        scheduler.request(List.of(fromMain ? "side" : "main"), "nested", fromMain ? leases().inMain : leases().inSide);
    }

    @Operation
    public void release(boolean holder) {
        (holder ? leases().inMain : leases().waiter).release();
    }

    @Operation
    public void stepAside() {
        leases().inMain.stepAside();
    }

    @Operation
    public void comeBack() {
        var unused = leases().inMain.comeBack();
    }

    @Operation
    public void setLimit(boolean raised) {
        leases();
        scheduler.setLimit("main", raised ? 2 : 1);
    }

    @Operation
    public boolean hasRoom() {
        leases();
        return scheduler.hasRoom("main");
    }

    @Validate
    public void nobodyWaitsBesideAFreeSlot() {
        scheduler.view().forEach(lane -> checkState(lane.waiting() == 0 || lane.active() >= lane.limit(), "%s", lane));
    }

    @Override
    protected int callsBefore() {
        return 1;
    }

    @Override
    protected int scenarios() {
        return 2;
    }

    private Leases leases() {
        if (leases == null) {
            leases = new Leases(
                    scheduler.request(List.of("session:a", "main"), "holder", null),
                    scheduler.request(List.of("side"), "holder", null),
                    scheduler.request(List.of("session:b", "main"), "waiter", null));
        }
        return leases;
    }

    private record Leases(Lease inMain, Lease inSide, Lease waiter) {}
}

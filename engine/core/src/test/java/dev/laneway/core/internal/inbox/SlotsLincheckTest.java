package dev.laneway.core.internal.inbox;

import static com.google.common.base.Preconditions.checkState;

import dev.laneway.core.lincheck.LincheckTest;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Validate;

/** A slot is neither lost nor doubled when it is handed to one who is just ceasing to wait. */
public final class SlotsLincheckTest extends LincheckTest {
    private final Slots slots = new Slots(1);

    @Operation
    public void takeAndRelease() {
        slots.release(slots.take());
    }

    @Override
    protected int scenarios() {
        return 1;
    }

    @Override
    protected int interleavings() {
        return 200;
    }

    @Validate
    public void oneSlotIsFree() {
        checkState(slots.take().isDone(), "the slot is lost");
        checkState(!slots.take().isDone(), "the slot is doubled");
    }
}

package dev.laneway.core.internal.commit;

import dev.laneway.core.lincheck.LincheckTest;
import dev.laneway.core.store.MemoryStore;
import org.jetbrains.lincheck.datastructures.Operation;

/** No number is given out twice, whoever skips ahead meanwhile. */
public final class NumbersLincheckTest extends LincheckTest {
    private final Numbers numbers = new Numbers(new MemoryStore());

    @Operation
    public long next() {
        return numbers.next();
    }

    @Operation
    public long nextOfAllNodes() {
        return numbers.nextOfAllNodes();
    }

    @Operation
    public void skipAhead() {
        numbers.skipAhead();
    }
}

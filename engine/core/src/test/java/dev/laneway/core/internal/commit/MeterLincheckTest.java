package dev.laneway.core.internal.commit;

import static com.google.common.base.Preconditions.checkState;

import dev.laneway.core.internal.usage.Meter;
import dev.laneway.core.internal.usage.UsageLedger;
import dev.laneway.core.lincheck.LincheckTest;
import dev.laneway.core.lincheck.Messages;
import dev.laneway.core.store.Change;
import java.util.concurrent.atomic.AtomicInteger;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Validate;

/** A count that comes while the loop stores a run's usage is stored the next time. It is here to make transactions. */
public final class MeterLincheckTest extends LincheckTest {
    private final Meter meter = new UsageLedger().meterFor(Messages.from("ana"), 0);
    private final AtomicInteger counted = new AtomicInteger();
    private String stored = "0:0:0";

    @Operation
    public void count() {
        meter.countTurn();
        counted.incrementAndGet();
    }

    @Operation(nonParallelGroup = "the commit loop")
    public void commit() {
        Transaction transaction = new Transaction();
        meter.stage(transaction);
        transaction.changes.forEach(change -> stored = ((Change.PutValue) change).value());
        transaction.committed();
    }

    @Validate
    public void theLastCommitHasItAll() {
        commit();
        checkState(stored.equals(counted + ":0:0"), "%s turns are stored as %s", counted, stored);
    }
}

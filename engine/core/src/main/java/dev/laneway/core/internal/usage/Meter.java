package dev.laneway.core.internal.usage;

import dev.laneway.core.internal.commit.Transaction;
import java.util.concurrent.atomic.AtomicLong;

/** Counts for one launch of a run. Any thread may count, and the run's commit loop stores the result. */
public final class Meter {
    private final UsageLedger.Row row;
    private final AtomicLong counted = new AtomicLong();

    /** How many of the additions are stored. Confined to the commit loop. */
    private long stored;

    Meter(UsageLedger.Row row) {
        this.row = row;
    }

    public void countTurn() {
        add(new Counts(1, 0, 0));
    }

    public void countTokens(long input, long output) {
        add(new Counts(0, Math.max(0, input), Math.max(0, output)));
    }

    /** Writes what is not stored yet, if anything. */
    public void stage(Transaction transaction) {
        long upTo = counted.get();
        if (upTo > stored) {
            transaction.write(row.write());
            transaction.afterCommit(() -> stored = upTo);
        }
    }

    private void add(Counts more) {
        row.add(more);
        counted.incrementAndGet();
    }
}

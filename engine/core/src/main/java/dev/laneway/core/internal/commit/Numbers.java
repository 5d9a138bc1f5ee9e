package dev.laneway.core.internal.commit;

import dev.laneway.core.store.Store;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;

/**
 * Numbers messages, replies and tasks from the store's counter, so that no number is ever used twice. It reserves them in
 * ranges that double, so a busy node seldom writes for one and a quiet one keeps its numbers short.
 */
@Singleton
public final class Numbers {
    private static final int FIRST_RANGE = 100;
    private static final int LARGEST_RANGE = 100_000;

    private final Store store;
    private int range = FIRST_RANGE;
    private long next;
    private long end;

    @Inject
    Numbers(Store store) {
        this.store = store;
    }

    public synchronized long next() {
        upcoming();
        return next++;
    }

    /** No earlier number is as great as this, and no later one is smaller. */
    public synchronized long upcoming() {
        if (next == end) {
            next = store.reserveNumbers(range);
            end = next + range;
            range = Math.min(2 * range, LARGEST_RANGE);
        }
        return next;
    }
}

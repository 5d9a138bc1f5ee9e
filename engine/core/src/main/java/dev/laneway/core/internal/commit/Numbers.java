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
    private static final int SMALL_RANGE = 10;
    private static final int LARGEST_RANGE = 100_000;

    private final Store store;
    private int range = FIRST_RANGE;
    private long next;
    private long end;
    private boolean isShared;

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

    /**
     * Gives up the rest of the range, so that the next number is above all that any node has used. A node must do so once
     * it has claimed what another has numbered.
     */
    public synchronized void skipAhead() {
        isShared = true;
        next = end;
        range = FIRST_RANGE;
    }

    /** As {@link #next}, for what is listed by number whatever its shard: it is above all that any node has used. */
    public synchronized long nextOfAllNodes() {
        if (isShared) {
            next = end;
            range = SMALL_RANGE;
        }
        return next();
    }
}

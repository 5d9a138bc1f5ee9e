package dev.laneway.core.commit;

import dev.laneway.core.store.Store;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;

/** Numbers messages and replies, on the commit loop. A number that a failed commit used is not used again. */
@Singleton
public final class Numbers {
    private static final int BLOCK = 1000;

    private final Store store;
    private long last;
    private long reserved;

    @Inject
    Numbers(Store store) {
        this.store = store;
        reserve();
    }

    public long next() {
        if (last == reserved) {
            reserve();
        }
        return ++last;
    }

    public long nextRecorded(Transaction transaction) {
        return next();
    }

    private void reserve() {
        last = store.reserveNumbers(BLOCK) - 1;
        reserved = last + BLOCK;
    }

    /** No later number is smaller than this. */
    public long upcoming() {
        return last + 1;
    }
}

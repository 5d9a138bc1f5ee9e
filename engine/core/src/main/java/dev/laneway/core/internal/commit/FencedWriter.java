package dev.laneway.core.internal.commit;

import static java.util.Objects.requireNonNull;

import dev.laneway.core.store.Change;
import dev.laneway.core.store.Epoch;
import dev.laneway.core.store.Store;
import dev.laneway.core.store.StoreException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Commits for one shard under its epoch, and finds out what became of a commit that failed. Confined to the loop. */
final class FencedWriter {
    private final int shard;
    private final @Nullable String unit;
    private final Store store;
    private final String owner;
    private @Nullable Epoch epoch;
    private long sequence;

    /** @param unit what the number stands for, if that is no shard */
    FencedWriter(int shard, @Nullable String unit, String owner, Store store) {
        this.unit = unit;
        this.owner = owner;
        this.shard = shard;
        this.store = store;
    }

    void commit(List<Change> changes) {
        try {
            store.commit(requireNonNull(epoch), ++sequence, changes);
        } catch (StoreException e) {
            throw named(e);
        }
    }

    /** Raises the epoch, and returns whether the last commit that was tried is stored. */
    boolean raiseEpoch() {
        boolean isFirst = epoch == null;
        try {
            epoch = isFirst ? store.claim(shard, owner) : store.renew(shard, owner);
        } catch (StoreException e) {
            throw named(e);
        }
        boolean isStored = !isFirst && epoch.lastCommit() == sequence;
        sequence = epoch.lastCommit();
        return isStored;
    }

    /** The store knows only the number, which tells an operator nothing. */
    private StoreException named(StoreException failure) {
        return unit != null && failure.kind() == StoreException.Kind.FENCED
                ? new StoreException(failure.kind(), "This node no longer has " + unit + ".", failure)
                : failure;
    }
}

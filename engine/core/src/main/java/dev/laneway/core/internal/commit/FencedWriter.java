package dev.laneway.core.internal.commit;

import static java.util.Objects.requireNonNull;

import dev.laneway.core.store.Change;
import dev.laneway.core.store.Epoch;
import dev.laneway.core.store.Store;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Commits for one shard under its epoch, and finds out what became of a commit that failed. Confined to the loop. */
final class FencedWriter {
    private final int shard;
    private final Store store;
    private final String owner;
    private @Nullable Epoch epoch;
    private long sequence;

    FencedWriter(int shard, String owner, Store store) {
        this.owner = owner;
        this.shard = shard;
        this.store = store;
    }

    void commit(List<Change> changes) {
        store.commit(requireNonNull(epoch), ++sequence, changes);
    }

    /** Raises the epoch, and returns whether the last commit that was tried is stored. */
    boolean raiseEpoch() {
        boolean isFirst = epoch == null;
        epoch = isFirst ? store.claim(shard, owner) : store.renew(shard, owner);
        boolean isStored = !isFirst && epoch.lastCommit() == sequence;
        sequence = epoch.lastCommit();
        return isStored;
    }
}

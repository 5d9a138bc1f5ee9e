package dev.laneway.core.store;

import dev.laneway.core.lincheck.LincheckTest;
import java.util.List;
import org.jetbrains.lincheck.datastructures.Operation;

/** The fence holds: once a shard is claimed, nothing more is committed under its former epoch. */
public final class MemoryStoreLincheckTest extends LincheckTest {
    private final MemoryStore store = new MemoryStore();
    private final Epoch epoch = store.claim(0, "first");

    @Operation
    public long claim() {
        return store.claim(0, "second").lastCommit();
    }

    @Operation
    public boolean commit() {
        try {
            store.commit(
                    epoch, 1, List.of(new Change.PutValue("space", "a", ""), new Change.PutValue("space", "b", "")));
            return true;
        } catch (StoreException refused) {
            return false;
        }
    }

    @Operation
    public long count() {
        return store.countValues("space");
    }
}

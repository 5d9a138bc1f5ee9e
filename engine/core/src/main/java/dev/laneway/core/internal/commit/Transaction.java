package dev.laneway.core.internal.commit;

import dev.laneway.core.store.Change;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The writes that will be committed together, and what hangs on the result. Used on a commit loop alone. */
public final class Transaction {
    private static final Logger LOG = LoggerFactory.getLogger(Transaction.class);

    final List<Change> changes = new ArrayList<>();
    private final List<Runnable> effects = new ArrayList<>();

    /** Whether the running job has put memory ahead of the store. If not, it can throw without costing a reload. */
    boolean memoryChanged;

    /** Whether it is committed even without a write, to see if the fence lets it pass. */
    boolean testsFence;

    Transaction() {}

    public void write(Change change) {
        memoryChanged = true;
        changes.add(change);
    }

    /** Whether it will be committed in any case, so that one more write costs no commit. */
    public boolean hasWrites() {
        return !changes.isEmpty();
    }

    /** Must come before a change to memory that no write precedes. */
    public void changingMemory() {
        memoryChanged = true;
    }

    /** Runs the effect once the writes are durable, after those registered before it. It must not block. */
    public void afterCommit(Runnable effect) {
        effects.add(effect);
    }

    void committed() {
        for (Runnable effect : effects) {
            try {
                effect.run();
            } catch (RuntimeException | Error e) {
                LOG.error("An effect of a commit failed", e);
            }
        }
    }
}

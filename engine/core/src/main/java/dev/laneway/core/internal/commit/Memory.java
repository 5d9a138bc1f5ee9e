package dev.laneway.core.internal.commit;

import dev.laneway.core.store.StoreException;
import java.util.List;

/** What a commit loop's jobs work on. It is loaded from the store, and thrown away whenever it may be ahead of it. */
public interface Memory {
    /** The most jobs that may share the next commit. All that they load stays in memory until then. */
    default int largestGroup() {
        return Integer.MAX_VALUE;
    }

    /** Reads what a group of jobs is about to ask for. */
    default void prepare(List<Subject> subjects) {}

    /** Does what must follow a job in the same transaction. */
    default void finishJob(Transaction transaction) {}

    /** Follows the effects of each group. */
    default void committed() {}

    /** The store cannot say yet whether the last group was stored, so whoever waits for its effects must be told. */
    default void inDoubt(StoreException doubt) {}

    /** Gives back all that it holds outside itself. No job sees it again. */
    default void discard() {}
}

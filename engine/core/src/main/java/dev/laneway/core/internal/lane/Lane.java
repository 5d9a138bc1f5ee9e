package dev.laneway.core.internal.lane;

import java.util.LinkedHashSet;
import java.util.SequencedSet;

/** One lane's holders and waiters. Guarded by the scheduler's lock. */
final class Lane {
    final String name;
    final SequencedSet<Lease> holders = LinkedHashSet.newLinkedHashSet(1);
    final Waiters waiters = new Waiters();
    int limit = 1;

    /** A lane whose limit was set is kept while it is empty; any other is forgotten. */
    boolean permanent;

    Lane(String name) {
        this.name = name;
    }

    boolean hasRoom() {
        return holders.size() < limit;
    }
}

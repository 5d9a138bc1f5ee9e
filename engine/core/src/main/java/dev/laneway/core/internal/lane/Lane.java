package dev.laneway.core.internal.lane;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.SequencedSet;
import java.util.Set;
import java.util.stream.Collectors;

/** One lane's holders and waiters. Guarded by the scheduler's lock. */
final class Lane {
    final String name;
    final SequencedSet<Lease> holders = LinkedHashSet.newLinkedHashSet(1);
    int limit = 1;

    /** A lane whose limit was set is kept while it is empty; any other is forgotten. */
    boolean permanent;

    /** Each owner's waiters, oldest first, with the owner whose turn is next at the head. */
    private final SequencedMap<String, SequencedSet<Lease>> waiters = new LinkedHashMap<>();

    private int waiting;

    Lane(String name) {
        this.name = name;
    }

    boolean hasRoom() {
        return holders.size() < limit;
    }

    int waiting() {
        return waiting;
    }

    void addWaiter(Lease lease) {
        waiters.computeIfAbsent(lease.owner, owner -> LinkedHashSet.newLinkedHashSet(1))
                .add(lease);
        waiting++;
    }

    void removeWaiter(Lease lease) {
        waiters.computeIfPresent(lease.owner, (owner, own) -> own.remove(lease) && own.isEmpty() ? null : own);
        waiting--;
    }

    /** Takes the oldest waiter of the owner whose turn it is. That owner goes to the back. */
    Lease takeWaiter() {
        Map.Entry<String, SequencedSet<Lease>> owner = requireNonNull(waiters.pollFirstEntry());
        Lease next = owner.getValue().removeFirst();
        if (!owner.getValue().isEmpty()) {
            waiters.putLast(owner.getKey(), owner.getValue());
        }
        waiting--;
        return next;
    }

    /** The first waiters, in the order in which they would be served. */
    List<Lease> waiters(int most) {
        Deque<Iterator<Lease>> owners = waiters.values().stream()
                .limit(most)
                .map(Set::iterator)
                .collect(Collectors.toCollection(ArrayDeque::new));
        List<Lease> served = new ArrayList<>();
        while (served.size() < most && !owners.isEmpty()) {
            Iterator<Lease> own = owners.removeFirst();
            served.add(own.next());
            if (own.hasNext()) {
                owners.addLast(own);
            }
        }
        return served;
    }
}

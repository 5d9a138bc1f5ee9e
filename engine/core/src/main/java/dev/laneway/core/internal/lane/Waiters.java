package dev.laneway.core.internal.lane;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.stream.Collectors;

/**
 * The leases that wait for one lane: owners in turn, and each owner's oldest first. Guarded by the scheduler's lock.
 *
 * <p>A lease waits for one lane at a time, so it holds the links of its owner's list itself. Joining and leaving are on
 * every turn's path, and then allocate nothing.
 */
final class Waiters {
    /** The owner whose turn is next is at the head. */
    private final SequencedMap<String, OwnerList> owners = new LinkedHashMap<>();

    private int size;

    int size() {
        return size;
    }

    void add(Lease lease) {
        OwnerList own = owners.get(lease.owner);
        if (own == null) {
            owners.put(lease.owner, new OwnerList(lease));
        } else {
            lease.ahead = own.newest;
            own.newest.behind = lease;
            own.newest = lease;
        }
        size++;
    }

    void remove(Lease lease) {
        OwnerList own = requireNonNull(owners.get(lease.owner));
        Lease ahead = lease.ahead;
        Lease behind = lease.behind;
        if (ahead != null && behind != null) {
            ahead.behind = behind;
            behind.ahead = ahead;
        } else if (ahead != null) {
            ahead.behind = null;
            own.newest = ahead;
        } else if (behind != null) {
            behind.ahead = null;
            own.oldest = behind;
        } else {
            owners.remove(lease.owner);
        }
        lease.ahead = null;
        lease.behind = null;
        size--;
    }

    /** Takes the oldest lease of the owner whose turn it is. That owner goes to the back. */
    Lease take() {
        OwnerList own = owners.values().iterator().next();
        Lease next = own.oldest;
        if (next.behind != null && owners.size() > 1) {
            owners.putLast(next.owner, own);
        }
        remove(next);
        return next;
    }

    /** The first leases, in the order in which they would be taken. */
    List<Lease> first(int most) {
        Deque<Lease> next = owners.values().stream()
                .limit(most)
                .map(own -> own.oldest)
                .collect(Collectors.toCollection(ArrayDeque::new));
        List<Lease> taken = new ArrayList<>();
        while (taken.size() < most && !next.isEmpty()) {
            Lease lease = next.removeFirst();
            taken.add(lease);
            if (lease.behind != null) {
                next.addLast(lease.behind);
            }
        }
        return taken;
    }

    /** Never empty. */
    private static final class OwnerList {
        Lease oldest;
        Lease newest;

        OwnerList(Lease only) {
            oldest = only;
            newest = only;
        }
    }
}

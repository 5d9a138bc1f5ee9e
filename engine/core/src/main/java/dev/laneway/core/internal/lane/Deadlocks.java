package dev.laneway.core.internal.lane;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds leases that could never be granted, supposing that all work which awaits nothing comes to an end. */
final class Deadlocks {
    private Deadlocks() {}

    /**
     * The lease to refuse if this one could never be granted: a nested request if the cycle has one, since its caller is
     * there to hear of it, and otherwise this one.
     */
    static Optional<Lease> victimFor(Lease waiter) {
        if (waiter.waitingFor == null || willFreeASlot(waiter.waitingFor) || !isAwaited(waiter)) {
            return Optional.empty();
        }
        Set<Lease> stuck = dependenciesOf(waiter);
        boolean freedOne = true;
        while (freedOne && stuck.contains(waiter)) {
            freedOne = stuck.removeAll(
                    stuck.stream().filter(lease -> canEnd(lease, stuck)).collect(Collectors.toSet()));
        }
        if (!stuck.contains(waiter)) {
            return Optional.empty();
        }
        return stuck.stream()
                .filter(lease -> lease.parent != null && lease.waitingFor != null)
                .findFirst()
                .or(() -> Optional.of(waiter));
    }

    /** The usual case, which needs no search: the lane is not overfull, and its oldest holder waits for nothing. */
    private static boolean willFreeASlot(Lane lane) {
        if (lane.holders.size() != lane.limit) {
            return lane.hasRoom();
        }
        Lease oldest = lane.holders.getFirst();
        return oldest.waitingFor == null && oldest.awaited.isEmpty();
    }

    /** A lease that nothing waits for closes no cycle, so an ordinary turn costs no search. */
    private static boolean isAwaited(Lease lease) {
        return lease.parent != null || lease.held.stream().anyMatch(lane -> lane.waiters.size() > 0);
    }

    private static boolean canEnd(Lease lease, Set<Lease> stuck) {
        Lane lane = lease.waitingFor;
        return lane == null
                ? lease.awaited.stream().noneMatch(stuck::contains)
                : lane.holders.stream().filter(stuck::contains).count() < lane.limit;
    }

    /** The start, then the nearest first. */
    private static Set<Lease> dependenciesOf(Lease start) {
        Set<Lease> found = new LinkedHashSet<>();
        Deque<Lease> unvisited = new ArrayDeque<>(List.of(start));
        while (!unvisited.isEmpty()) {
            Lease lease = unvisited.pop();
            if (found.add(lease)) {
                unvisited.addAll(lease.waitingFor == null ? lease.awaited : lease.waitingFor.holders);
            }
        }
        return found;
    }
}

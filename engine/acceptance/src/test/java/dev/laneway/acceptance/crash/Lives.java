package dev.laneway.acceptance.crash;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/**
 * What a <i>life</i> is in a cluster, where no one process has everything: the time from one thing that the campaign does
 * to the next, such as a kill or the start that follows. Times are in nanoseconds.
 */
final class Lives {
    /** A call that a node made just before it cancelled the run may reach the model this long after the outcome's event. */
    static final Duration LATE = Duration.ofSeconds(2);

    private final NavigableMap<Long, Integer> beginnings = new TreeMap<>(Map.of(Long.MIN_VALUE, 0));
    private final List<Absence> absences = new ArrayList<>();

    void begin(long now) {
        beginnings.put(now, beginnings.size());
    }

    /**
     * A node that is paused or cut off stays in its life until it is back. A call that it had committed to may leave it only
     * then, and no fence can hold that back.
     */
    void wasAway(int node, long from, long until) {
        absences.add(new Absence(node, from, until));
    }

    int ofCall(int node, long arrivedAt) {
        return at(absences.stream()
                .filter(away -> away.node == node && away.from <= arrivedAt && arrivedAt < away.until)
                .map(Absence::from)
                .findFirst()
                .orElse(arrivedAt));
    }

    int ofSighting(long seenAt) {
        return at(seenAt + LATE.toNanos());
    }

    private int at(long time) {
        return Objects.requireNonNull(beginnings.lowerEntry(time)).getValue();
    }

    private record Absence(int node, long from, long until) {}
}

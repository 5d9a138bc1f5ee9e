package dev.laneway.cluster;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;

/**
 * Which node a unit belongs on. Each kind of unit is spread by itself, and only over the nodes that place it: while a
 * configuration is rolled out, some nodes do not know a new account.
 *
 * @param <N> a node
 */
final class Placement<N> {
    private final Map<N, List<String>> homes = new LinkedHashMap<>();
    private final BiPredicate<N, String> places;

    /** @param homes the units that each node has now */
    Placement(Map<N, List<String>> homes, BiPredicate<N, String> places) {
        this.places = places;
        // Pekko never forgets a unit, so one that has left every configuration is still listed.
        homes.forEach((node, units) -> this.homes.put(
                node,
                new ArrayList<>(units.stream()
                        .filter(unit -> homes.keySet().stream().anyMatch(any -> places.test(any, unit)))
                        .toList())));
    }

    /** Empty if no node places the unit. */
    Optional<N> bestFor(String unit) {
        return homes.keySet().stream()
                .filter(node -> places.test(node, unit))
                .min(Comparator.<N>comparingLong(node -> count(node, unit))
                        .thenComparingInt(node -> unitsOf(node).size()));
    }

    /** The units that should move. Each move cuts runs or a connection, so none is made that gains nothing. */
    Set<String> misplaced() {
        Set<String> moves = new HashSet<>();
        for (boolean hasMoved = true; hasMoved; ) {
            hasMoved = false;
            for (N node : homes.keySet()) {
                hasMoved |= moveOneFrom(node, moves);
            }
        }
        return moves;
    }

    private boolean moveOneFrom(N node, Set<String> moves) {
        for (String unit : List.copyOf(unitsOf(node))) {
            N best = bestFor(unit).orElseThrow();
            if (!places.test(node, unit) || count(node, unit) - count(best, unit) > 1) {
                unitsOf(node).remove(unit);
                unitsOf(best).add(unit);
                moves.add(unit);
                return true;
            }
        }
        return false;
    }

    private long count(N node, String ofSameKind) {
        String kind = ofSameKind.substring(0, ofSameKind.indexOf(':') + 1);
        return unitsOf(node).stream().filter(unit -> unit.startsWith(kind)).count();
    }

    private List<String> unitsOf(N node) {
        return homes.getOrDefault(node, List.of());
    }
}

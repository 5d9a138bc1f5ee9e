package dev.laneway.cluster;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** How a member keeps the table of nodes and Pekko's membership alike. A node that either has given up is out of both. */
final class Upkeep {
    /** A node that is still starting Pekko does not beat. */
    private static final Duration START_ALLOWANCE = Duration.ofMinutes(1);

    private Upkeep() {}

    /**
     * The rows of nodes that Pekko has downed, that belong to another cluster, or that have lost the database.
     *
     * @param members as seen after the rows were read. A node calls itself a member only once all others know of it
     */
    static List<Roster.Row> rowsToRemove(List<Roster.Row> rows, Map<String, Peer> members, Timing timing) {
        return rows.stream()
                .filter(row -> members.containsKey(row.id())
                        ? row.isSilentFor(timing.silence())
                        : row.details().member() || row.isSilentFor(START_ALLOWANCE))
                .toList();
    }

    /**
     * Those that have no row, and so could never take the units that Pekko gives them.
     *
     * @param members as seen before the rows were read. A node writes its row before it joins
     */
    static List<Peer> membersToDown(Collection<Peer> members, List<Roster.Row> rows) {
        return members.stream()
                .filter(peer -> !peer.isExiting())
                .filter(peer -> rows.stream().noneMatch(row -> row.id().equals(peer.id())))
                .toList();
    }

    /** Whether a node that has lost the database must take it that the others have gone on without it. */
    static boolean isCutOff(Collection<Peer> members) {
        long unreachable = members.stream().filter(peer -> !peer.isReachable()).count();
        return unreachable > 0 && unreachable * 2 >= members.size();
    }
}

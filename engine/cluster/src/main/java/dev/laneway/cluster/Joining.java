package dev.laneway.cluster;

import dev.laneway.postgres.Membership;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.apache.pekko.actor.ActorSystem;
import org.apache.pekko.actor.Address;
import org.apache.pekko.cluster.Cluster;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Joins the members that the table lists, or founds a cluster if there are none. */
final class Joining {
    private static final Logger LOG = LoggerFactory.getLogger(PekkoCluster.class);
    private static final String LEASE = "founding";
    private static final Duration PROBE_LIMIT = Duration.ofSeconds(1);

    private final String id;
    private final ActorSystem system;
    private final NodeAddress own;
    private final Membership table;
    private final Roster roster;
    private final Timing timing;
    private final long began = System.nanoTime();
    private final Map<NodeAddress, CompletableFuture<?>> probes = new HashMap<>();
    private List<NodeAddress> silent = List.of();
    private List<Address> seeds = List.of();
    private boolean hasWarned;

    Joining(String id, ActorSystem system, NodeParts node) {
        this.id = id;
        this.system = system;
        own = node.address();
        table = node.table();
        roster = node.roster();
        timing = node.timing();
    }

    /** @param becomeMember says in this node's row that it is one */
    void step(List<Roster.Row> rows, Runnable becomeMember) {
        List<NodeAddress> members = runningMembers(rows);
        if (members.isEmpty()) {
            found(becomeMember);
            return;
        }
        // A node that joined without reaching all would be downed again, and take a sound member with it.
        silent = members.stream().filter(member -> !answers(member)).toList();
        if (!silent.isEmpty()
                && !hasWarned
                && System.nanoTime() - began > timing.silence().toNanos()) {
            hasWarned = true;
            LOG.warn("Still trying to join the cluster. {}", obstacle());
        }
        List<Address> next = members.stream().map(NodeAddress::inPekko).toList();
        if (silent.isEmpty() && !next.equals(seeds)) {
            seeds = next;
            Cluster.get(system).joinSeedNodes(seeds);
        }
    }

    List<NodeAddress> runningMembers(List<Roster.Row> rows) {
        return rows.stream()
                .filter(row -> row.details().member() && !row.id().equals(id) && !row.isSilentFor(timing.life()))
                .map(Roster.Row::address)
                .toList();
    }

    boolean isOverdue() {
        return System.nanoTime() - began > timing.joining().toNanos();
    }

    /** For an operator. */
    String obstacle() {
        return silent.isEmpty()
                ? "The other nodes did not let this one join within %d s. Their logs may say why."
                        .formatted(timing.joining().toSeconds())
                : ("The database lists a running node at %s, and this node, at %s, gets no answer from it. Each node must"
                                + " reach every other at its cluster.host and cluster.port, in both directions.")
                        .formatted(
                                silent.stream().map(NodeAddress::toString).collect(Collectors.joining(" and at ")),
                                own);
    }

    /** Whoever gets the lease after the founder finds the founder's row, and joins it. */
    private void found(Runnable becomeMember) {
        if (!table.acquireLease(LEASE, id, timing.life())) {
            return;
        }
        List<Roster.Row> rows = roster.read();
        if (runningMembers(rows).isEmpty()) {
            rows.stream()
                    .filter(row -> row.details().member() && !row.id().equals(id))
                    .forEach(row -> table.removeAsMember(row.id()));
            becomeMember.run();
            Cluster cluster = Cluster.get(system);
            cluster.join(cluster.selfAddress());
        }
        table.releaseLease(LEASE, id);
    }

    /** The answer comes over a connection that the other node opens, so it shows that both directions work. */
    private boolean answers(NodeAddress member) {
        CompletableFuture<?> probe = probes.get(member);
        if (probe == null || probe.isCompletedExceptionally()) {
            probe = Responder.on(member.inPekko(), system)
                    .resolveOne(PROBE_LIMIT)
                    .toCompletableFuture();
            probes.put(member, probe);
        }
        return probe.isDone() && !probe.isCompletedExceptionally();
    }
}

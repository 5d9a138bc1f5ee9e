package dev.laneway.cluster;

import dev.laneway.core.cluster.Member;
import dev.laneway.core.cluster.Release;
import dev.laneway.core.store.StoreException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A node under one identity: a row, a key and an actor system. Once it has ended it never comes back, so nothing that
 * it believed can do harm. The keeper's thread constructs it, and calls {@link #check} and {@link #dispose}.
 */
final class Incarnation implements Actors.Owner {
    private static final Logger LOG = LoggerFactory.getLogger(PekkoCluster.class);
    private static final String LEASE = "split-brain-resolver";

    final String id;
    final Actors actors;

    private final NodeParts node;
    private final NodeTls tls;
    private final Runnable onChange;
    private final Joining joining;
    private final AtomicReference<@Nullable String> ending = new AtomicReference<>();
    private Roster.Details described;
    private volatile boolean hasJoined;

    /** @param onChange is told when it is worth calling {@link #check} before its time */
    Incarnation(String id, NodeParts node, Runnable onChange) {
        this.id = id;
        this.node = node;
        this.onChange = onChange;
        tls = new NodeTls(node.roster()::hasKey);
        // The row comes first, so that the others know the key by the time that this node connects.
        described = new Roster.Details(tls.fingerprint(), false, node.holdings().placed());
        node.table().join(id, node.address().toString(), described.json());
        actors = new Actors(id, node, tls, this);
        joining = new Joining(id, actors.system, node);
    }

    boolean hasJoined() {
        return hasJoined;
    }

    /** Why it has ended, as a sentence; null while it lasts. */
    @Nullable
    String ending() {
        return ending.get();
    }

    boolean isOverdue() {
        return !hasJoined && joining.isOverdue();
    }

    List<Member> members() {
        return hasJoined && ending() == null
                ? actors.members().values().stream().map(Peer::asMember).toList()
                : List.of();
    }

    /** Beats, reads the table, and does what follows from it. Returns whether this node may take units. */
    boolean check() {
        if (actors.terminated().isDone()) {
            end("Its connection to the other nodes has failed.");
        }
        try {
            return ending() == null && beatAndCompare();
        } catch (StoreException away) {
            node.roster().lostContact();
            LOG.debug("The table of nodes is out of reach: {}", away.getMessage());
            if (isOverdue()) {
                end("This node could not join its cluster in time. " + away.getMessage());
            } else if (node.roster().sinceLastRead().compareTo(node.timing().silence()) > 0
                    && Upkeep.isCutOff(actors.members().values())) {
                end("It reaches neither the database nor most of the other nodes.");
            }
            return false;
        }
    }

    private boolean beatAndCompare() {
        Map<String, Peer> before = actors.members();
        if (!node.table().heartbeat()) {
            end("The other nodes have given it up, since it was paused or cut off for too long.");
            return false;
        }
        Peer self = before.get(id);
        boolean isMember = self != null && !self.isJoining();
        describe(described.member() || isMember);
        List<Roster.Row> rows = node.roster().read();
        if (!isMember) {
            keepJoining(rows, self != null);
            return false;
        }
        if (self != null && self.isUp() && !tidy(rows, before)) {
            return false;
        }
        hasJoined = true;
        return true;
    }

    private void keepJoining(List<Roster.Row> rows, boolean isWelcomed) {
        if (joining.isOverdue()) {
            end(joining.obstacle());
        } else if (described.member()) {
            LOG.debug("This node is founding a cluster.");
        } else if (!isWelcomed) {
            joining.step(rows, () -> describe(true));
        } else if (joining.runningMembers(rows).isEmpty()) {
            end("The nodes that it was joining have stopped.");
        }
    }

    /** Returns false if a row could not be removed, which may be because this node's own has gone. */
    private boolean tidy(List<Roster.Row> rows, Map<String, Peer> before) {
        Upkeep.membersToDown(before.values(), rows).forEach(actors::down);
        Map<String, Peer> members = actors.members();
        boolean isTidy = members.containsKey(id);
        for (Roster.Row row : Upkeep.rowsToRemove(rows, members, node.timing())) {
            isTidy = isTidy && ending() == null && node.table().removeAsMember(row.id());
            Peer silent = members.get(row.id());
            if (isTidy && silent != null) {
                if (silent.isReachable()) {
                    LOG.warn(
                            "The node {} has not reached the database for {} s.",
                            row.address(),
                            row.silence().toSeconds());
                }
                actors.down(silent);
            }
        }
        return isTidy;
    }

    private void describe(boolean isMember) {
        Roster.Details now =
                new Roster.Details(tls.fingerprint(), isMember, node.holdings().placed());
        if (!now.equals(described)) {
            if (!node.table().describe(now.json())) {
                throw new StoreException(StoreException.Kind.FENCED, "This node's row has been removed.", null);
            }
            described = now;
        }
    }

    /** Stops the units at once. Any thread may call it. */
    void end(String why) {
        if (ending.compareAndSet(null, why)) {
            var unused = node.holdings().close(Release.LOST);
            actors.endCalls();
            node.host().membersChanged();
            onChange.run();
        }
    }

    /** Frees the port. The others down a member whose row has gone, and remove a row that has fallen silent. */
    void dispose() {
        try {
            node.table().remove(id);
        } catch (StoreException away) {
            LOG.debug("This node's row was not removed: {}", away.getMessage());
        }
        Failures.waitFor(actors.terminate(), node.timing().silence());
    }

    @Override
    public CompletableFuture<Void> clearance() {
        return CompletableFuture.runAsync(
                () -> {
                    if (!check()) {
                        throw Failures.notSent(Failures.NO_MEMBER);
                    }
                },
                node.keeper());
    }

    @Override
    public CompletableFuture<Boolean> winLease() {
        CompletableFuture<Boolean> won = new CompletableFuture<>();
        node.keeper().execute(() -> tryLease(won, node.timing().joining()));
        return won;
    }

    /** A database that restarts is waited for, or else the loss of one node at that time would down all the others. */
    private void tryLease(CompletableFuture<Boolean> won, Duration patience) {
        try {
            won.complete(ending() == null
                    && node.table().acquireLease(LEASE, id, node.timing().silence()));
        } catch (StoreException away) {
            if (node.roster().sinceLastRead().compareTo(patience) > 0) {
                won.complete(false);
            } else {
                var unused = node.keeper().schedule(() -> tryLease(won, patience), 1, TimeUnit.SECONDS);
            }
        }
    }

    @Override
    public void membersChanged() {
        node.host().membersChanged();
        onChange.run();
    }

    @Override
    public void downed() {
        end("It was cut off from other nodes or from the database, and the cluster has gone on without it.");
    }
}

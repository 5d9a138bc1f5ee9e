package dev.laneway.postgres;

import java.time.Duration;
import java.util.List;

/**
 * The nodes that share a database, and what else they must agree on. A store claims and renews shards only while its node
 * has a row here, so a node that wakes from a pause cannot take back what the others have taken from it.
 *
 * <p>Each call blocks for a few seconds at most, waits behind no commit for a connection, and may throw {@link
 * dev.laneway.core.store.StoreException}. All times are by the database's clock.
 */
public interface Membership {
    /**
     * Makes the store act as this node. Its earlier identity is {@linkplain #remove
     * removed}. A node that has been removed must come back under a new id.
     */
    void join(String id, String address, String details);

    /** Replaces this node's details. False once it has been removed. */
    boolean describe(String details);

    /** Notes that this node is alive. False once it has been removed. */
    boolean heartbeat();

    /** Oldest first. */
    List<Member> members();

    /**
     * Removes a node. In the same transaction the epoch of each shard that it holds is raised, its leases are freed, and
     * its files that no commit has added are deleted. False if there is no such node.
     */
    boolean remove(String id);

    /** As {@link #remove}, but false if this node has itself been removed, so that two cannot remove each other. */
    boolean removeAsMember(String id);

    /** Takes or prolongs a lease that is free, has run out or is this holder's. False once this node has been removed. */
    boolean acquireLease(String name, String holder, Duration time);

    /** False if another holder has the lease. */
    boolean releaseLease(String name, String holder);

    /** Returns the value that was stored first. */
    String shareIfAbsent(String name, String value);

    void share(String name, String value);

    /**
     * A node of the cluster.
     *
     * @param silentFor the time since its last heartbeat
     */
    record Member(String id, String address, String details, Duration silentFor) {}
}

package dev.laneway.core.cluster;

import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * Places <i>units</i> on nodes, and carries calls between them. A unit is a shard or a channel account, and has a name such
 * as {@code shard:3}. What comes before the colon is its kind, and each kind is spread over the nodes by itself.
 *
 * <p>Nothing here is trusted with the engine's promises. Two nodes may both believe that they have a unit, and the store's
 * epochs then let only one of them commit. Any thread may call any method, and only {@link #join} and {@link #close} block.
 */
public interface Cluster extends AutoCloseable {
    /** The most bytes of a request or an answer. */
    int MAX_CALL_BYTES = 64 * 1024 * 1024;

    /** How many shards there are. All nodes have the same number. */
    int shards();

    /** Returns once this node is a member. The host may be called before that. */
    void join(Host host);

    /** This node's identity. A node that has been downed rejoins under a new one. */
    String self();

    /** Names all the units that must have a home. A unit that lives here and is no longer named is released. */
    void place(Set<String> units);

    /**
     * Calls a unit, wherever it lives, and waits for it while it moves. One node's requests reach a unit in their order,
     * and at most once. The result fails if no answer comes in time, and the request may then have been carried out.
     */
    CompletableFuture<byte[]> ask(String unit, byte[] request);

    /** As {@link #ask}, for a node, which may be this one. */
    CompletableFuture<byte[]> askNode(String node, byte[] request);

    /** The nodes as this one sees them, itself included. Empty while it is no member. */
    List<Member> members();

    /** Hands over this node's units, and takes no more. Calls go on working until {@link #close}. */
    CompletableFuture<Void> leave();

    @Override
    void close();
}

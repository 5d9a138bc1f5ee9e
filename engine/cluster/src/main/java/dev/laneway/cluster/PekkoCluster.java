package dev.laneway.cluster;

import dev.laneway.core.cluster.Cluster;
import dev.laneway.core.cluster.Host;
import dev.laneway.core.cluster.Member;
import dev.laneway.core.cluster.Release;
import dev.laneway.core.store.StoreException;
import dev.laneway.postgres.Membership;
import dev.laneway.sdk.SetupException;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Cluster} of the nodes that share one PostgreSQL store. They find each other through it, and talk over TLS.
 *
 * <p>A node that the others have given up stops its units, and joins again by itself under a new identity.
 */
public final class PekkoCluster implements Cluster {
    /** It divides evenly among two, three, four or six nodes. */
    private static final int DEFAULT_SHARDS = 12;

    private static final Duration HAND_OVER_LIMIT = Duration.ofSeconds(8);

    private final Membership table;
    private final NodeAddress address;
    private final int shards;
    private final Timing timing;
    private Set<String> placed = Set.of();
    private volatile @Nullable Keeper keeper;

    PekkoCluster(Membership table, NodeAddress address, int shards, Timing timing) {
        this.table = table;
        this.address = address;
        this.shards = shards;
        this.timing = timing;
    }

    /**
     * Checks the address and the number of shards. The node starts to listen when it {@linkplain #join joins}.
     *
     * @param table that of the store which the engine uses
     * @param host the address or name of this machine at which the other nodes reach it
     * @param port 0 takes a free one
     * @param shards for a store that has had no cluster yet; if empty, those that it has, or else 12
     * @throws SetupException if the port cannot be had, or the store has another number of shards
     */
    public static PekkoCluster open(Membership table, String host, int port, OptionalInt shards) {
        NodeAddress address = NodeAddress.checked(host, port);
        int fixed = Integer.parseInt(table.shareIfAbsent("shards", String.valueOf(shards.orElse(DEFAULT_SHARDS))));
        if (shards.orElse(fixed) != fixed) {
            throw new SetupException("cluster.shards is " + shards.getAsInt() + ", but this store has had " + fixed
                    + " shards since its first node started, and that cannot change. Leave the key out.");
        }
        return new PekkoCluster(table, address, fixed, Timing.STANDARD);
    }

    @Override
    public int shards() {
        return shards;
    }

    /** @throws SetupException if a running node has this address, or the running nodes cannot be reached */
    @Override
    public void join(Host host) {
        Keeper started = new Keeper(address, timing, host, table);
        synchronized (this) {
            started.holdings().place(placed);
            keeper = started;
        }
        started.join();
    }

    @Override
    public String self() {
        Keeper now = keeper;
        return now == null ? address.toString() : now.id();
    }

    @Override
    public synchronized void place(Set<String> units) {
        placed = Set.copyOf(units);
        if (keeper != null) {
            keeper.place(placed);
        }
    }

    @Override
    public CompletableFuture<byte[]> ask(String unit, byte[] request) {
        return call(unit, false, request);
    }

    @Override
    public CompletableFuture<byte[]> askNode(String node, byte[] request) {
        return call(node, true, request);
    }

    @Override
    public List<Member> members() {
        Incarnation now = current();
        return now == null ? List.of() : now.members();
    }

    @Override
    public CompletableFuture<Void> leave() {
        Keeper now = keeper;
        if (now == null) {
            return CompletableFuture.completedFuture(null);
        }
        CompletableFuture<Void> released = now.retire(Release.HAND_OVER);
        Incarnation last = now.current();
        return last == null || last.ending() != null
                ? released
                : CompletableFuture.allOf(released, last.actors.handOver(HAND_OVER_LIMIT));
    }

    @Override
    public void close() {
        Keeper now = keeper;
        if (now != null) {
            now.close();
        }
    }

    private CompletableFuture<byte[]> call(String target, boolean isToNode, byte[] request) {
        if (request.length > MAX_CALL_BYTES) {
            return CompletableFuture.failedFuture(new StoreException(
                    StoreException.Kind.REJECTED,
                    "A request of " + request.length + " bytes is too large to go from node to node.",
                    null));
        }
        Incarnation now = current();
        return now == null
                ? CompletableFuture.failedFuture(Failures.notSent(Failures.NO_MEMBER))
                : now.actors.ask(new Caller.Call(target, isToNode, request));
    }

    @Nullable
    Incarnation current() {
        Keeper now = keeper;
        return now == null ? null : now.current();
    }
}

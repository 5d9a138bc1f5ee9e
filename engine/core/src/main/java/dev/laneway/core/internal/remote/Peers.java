package dev.laneway.core.internal.remote;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toUnmodifiableSet;

import com.google.common.reflect.Reflection;
import dev.laneway.core.cluster.Cluster;
import dev.laneway.core.cluster.Member;
import dev.laneway.core.internal.time.Deadlines;
import dev.laneway.core.internal.time.Futures;
import dev.laneway.core.store.Store;
import dev.laneway.core.store.StoreException;
import dev.laneway.core.time.Threads;
import dev.laneway.core.time.Timekeeper;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The other nodes, as the engine's parts call them. A call is a method of an interface that takes plain data and returns a
 * {@link CompletableFuture}; {@link Wire} says what plain data is.
 *
 * <p>No call blocks. One that fails on its way fails with a {@link StoreException} of the kind {@code UNKNOWN}, since it may
 * have been carried out. An answer completes on a virtual thread of its own, so what is chained to it may block.
 */
@Singleton
public final class Peers {
    /** How long a question to all nodes waits for one of them. */
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private final @Nullable Cluster cluster;
    private final Threads threads;
    private final Deadlines deadlines;
    private final Wire wire;
    private final NodeHost host;
    private final String loneIdentity = UUID.randomUUID().toString();

    // Guarded by this.
    private final Map<String, Set<String>> placed = new HashMap<>();
    private boolean hasJoined;

    @Inject
    Peers(Optional<Cluster> cluster, Store store, Threads threads, Timekeeper time) {
        this.cluster = cluster.orElse(null);
        this.threads = threads;
        deadlines = new Deadlines(time, threads);
        wire = new Wire(store);
        host = new NodeHost(wire, threads);
    }

    /** If not, the node takes all its units itself, and has no others to ask. */
    public boolean isCluster() {
        return cluster != null;
    }

    /** How many shards the cluster has, if there is one. */
    public OptionalInt shards() {
        return cluster == null ? OptionalInt.empty() : OptionalInt.of(cluster.shards());
    }

    /** Whether the node has yet to join its cluster, or has been downed and has yet to join it again. */
    public boolean isOutsideCluster() {
        return cluster != null && cluster.members().isEmpty();
    }

    /** The identity under which this node claims units now. */
    public String self() {
        return cluster == null ? loneIdentity : cluster.self();
    }

    /** Has the cluster start and stop the units with this prefix here. */
    public void host(String prefix, UnitHost units) {
        host.add(prefix, units);
    }

    /** Names all the units with this prefix that must have a home. It takes effect once the node has joined. */
    public synchronized void place(String prefix, Set<String> units) {
        placed.put(prefix, Set.copyOf(units));
        if (hasJoined) {
            tellPlaced();
        }
    }

    /**
     * Serves the calls to the units that live here. They are made one at a time for each unit, on a virtual thread, so one
     * that blocks holds up those behind it.
     */
    public <T> void serve(Class<T> calls, Function<String, ? extends T> ofUnit) {
        host.serve(calls, ofUnit);
    }

    /** Serves the calls to this node. Each is made on a virtual thread of its own, in no order. */
    public <T> void serveNode(Class<T> calls, T implementation) {
        host.serve(calls, node -> implementation);
    }

    /** A unit, wherever it lives. This node's calls reach it in their order. Without a cluster they are plain calls. */
    public <T> T at(String unit, Class<T> calls) {
        return cluster == null ? host.served(calls, unit) : proxy(calls, request -> cluster.ask(unit, request));
    }

    public <T> T on(String node, Class<T> calls) {
        return cluster == null ? host.served(calls, node) : proxy(calls, request -> cluster.askNode(node, request));
    }

    /** The other nodes, whether or not they can be reached. */
    public List<Member> others() {
        String self = self();
        return members().stream().filter(member -> !member.id().equals(self)).toList();
    }

    /** The other nodes' answers, by node. Those that cannot be reached, fail, take too long or answer null are left out. */
    public <T, A> CompletableFuture<Map<String, A>> askOthers(Class<T> calls, Function<T, CompletableFuture<A>> call) {
        Map<String, CompletableFuture<Optional<A>>> asked = new LinkedHashMap<>();
        for (Member other : others()) {
            if (other.state() != Member.State.UNREACHABLE) {
                asked.put(other.id(), deadlines.within(PATIENCE, call.apply(on(other.id(), calls))));
            }
        }
        if (asked.isEmpty()) {
            return CompletableFuture.completedFuture(Map.of());
        }
        return Futures.allOf(asked.values().stream())
                .thenApplyAsync(
                        done -> {
                            Map<String, A> answers = new LinkedHashMap<>();
                            asked.forEach((node, answer) -> answer.join().ifPresent(it -> answers.put(node, it)));
                            return answers;
                        },
                        work -> threads.startVirtual("The other nodes' answers", work));
    }

    /** The watcher must not block. */
    void onMembersChanged(Runnable watcher) {
        host.onMembersChanged(watcher);
    }

    /** Joins the cluster, if there is one. From now on, units are placed here. */
    public void join() {
        if (cluster != null) {
            cluster.join(host);
            synchronized (this) {
                hasJoined = true;
                tellPlaced();
            }
        }
    }

    /** Hands this node's units to the others. Calls go on working. */
    public CompletableFuture<Void> leave() {
        return cluster == null ? CompletableFuture.completedFuture(null) : cluster.leave();
    }

    List<Member> members() {
        return cluster == null ? List.of() : cluster.members();
    }

    /** The units that live here. */
    List<String> hosted() {
        return host.hosted();
    }

    void beforeHandOver(Supplier<CompletableFuture<Void>> step) {
        host.beforeHandOver(step);
    }

    Wire wire() {
        return wire;
    }

    private void tellPlaced() {
        requireNonNull(cluster)
                .place(placed.values().stream().flatMap(Set::stream).collect(toUnmodifiableSet()));
    }

    private <T> T proxy(Class<T> calls, Function<byte[], CompletableFuture<byte[]>> send) {
        return Reflection.newProxy(calls, new RemoteCalls(calls, wire, threads, send));
    }
}

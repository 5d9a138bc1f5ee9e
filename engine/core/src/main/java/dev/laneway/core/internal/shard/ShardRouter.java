package dev.laneway.core.internal.shard;

import dev.laneway.core.internal.remote.Peers;
import dev.laneway.core.internal.remote.Units;
import dev.laneway.core.internal.time.Futures;
import dev.laneway.core.store.StoreException;
import dev.laneway.core.time.Threads;
import dev.laneway.core.time.Timekeeper;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;

/** Takes calls to shards, wherever they live, and follows a shard that moves. On a lone node they are plain calls. */
@Singleton
final class ShardRouter {
    /** For how long a call is tried again. It outlasts the takeover of a dead node's shards. */
    private static final long PATIENCE_MS = 30_000;

    private static final long PAUSE_MS = 200;

    private final Peers peers;
    private final Timekeeper time;
    private final Threads threads;
    private final Set<CompletableFuture<Boolean>> pauses = ConcurrentHashMap.newKeySet();
    private volatile boolean closed;

    @Inject
    ShardRouter(Peers peers, Timekeeper time, Threads threads) {
        this.peers = peers;
        this.time = time;
        this.threads = threads;
    }

    /** Makes the call once. */
    <C, T> CompletableFuture<T> send(int shard, Class<C> calls, Function<C, CompletableFuture<T>> call) {
        return call.apply(peers.at(Units.ofShard(shard), calls));
    }

    /** For a call that must not be carried out twice. It is made again only if it is known to have changed nothing. */
    <C, T> CompletableFuture<T> once(int shard, Class<C> calls, Function<C, CompletableFuture<T>> call) {
        return insist(() -> send(shard, calls, call), Set.of(StoreException.Kind.FENCED), time.now());
    }

    /** For a call that does no harm if it is carried out twice. It is also made again if its fate is unknown. */
    <C, T> CompletableFuture<T> repeatable(int shard, Class<C> calls, Function<C, CompletableFuture<T>> call) {
        return insist(
                () -> send(shard, calls, call),
                Set.of(StoreException.Kind.FENCED, StoreException.Kind.UNKNOWN),
                time.now());
    }

    /** Whether a call that was first made at this time may be made again. */
    boolean mayRepeat(long began) {
        return peers.isCluster() && !closed && time.now() - began < PATIENCE_MS;
    }

    /** Completes when it is time for the next try, on a thread that may block. */
    @SuppressWarnings("UndefinedEquals") // It is this very future that is meant.
    CompletableFuture<Boolean> pause() {
        CompletableFuture<Boolean> over = new CompletableFuture<>();
        pauses.add(over);
        if (closed) {
            over.complete(true);
        } else {
            time.after(PAUSE_MS, () -> threads.startVirtual("Calling a shard again", () -> over.complete(true)));
        }
        return over.whenComplete((done, never) -> pauses.remove(over));
    }

    /** The timers stop with the engine, so nothing else would end a pause. */
    void close() {
        closed = true;
        pauses.forEach(pause -> pause.complete(true));
    }

    private <T> CompletableFuture<T> insist(
            Supplier<CompletableFuture<T>> call, Set<StoreException.Kind> passing, long began) {
        return call.get()
                .exceptionallyCompose(failure -> Futures.causeOf(failure) instanceof StoreException known
                                && passing.contains(known.kind())
                                && mayRepeat(began)
                        ? pause().thenCompose(over -> insist(call, passing, began))
                        : CompletableFuture.failedFuture(failure));
    }
}

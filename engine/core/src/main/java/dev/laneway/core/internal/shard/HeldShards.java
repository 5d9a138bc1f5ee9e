package dev.laneway.core.internal.shard;

import com.google.common.base.Preconditions;
import dev.laneway.core.cluster.Member;
import dev.laneway.core.cluster.Release;
import dev.laneway.core.internal.commit.CommitLoop;
import dev.laneway.core.internal.remote.Peers;
import dev.laneway.core.internal.remote.UnitHost;
import dev.laneway.core.internal.remote.Units;
import dev.laneway.core.internal.time.Futures;
import dev.laneway.core.message.SessionKey;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The shards that live on this node. A lone node takes them all when it opens, and a cluster gives and takes them at any time.
 * Each take makes a new {@link Shard}, so nothing of an earlier stay is left. Any thread may call these methods.
 */
@Singleton
public final class HeldShards implements UnitHost {
    private static final Logger LOG = LoggerFactory.getLogger(HeldShards.class);
    private static final long WATCH_EVERY_MS = 2000;

    private final int count;
    private final ShardServices services;
    private final Peers peers;
    private final ShardRouter router;
    private final OpenScans scans;
    private final Map<Integer, Shard> byIndex = new ConcurrentSkipListMap<>();
    private final List<Consumer<Shard>> takeWatchers = new CopyOnWriteArrayList<>();
    private volatile boolean hasStarted;
    private volatile boolean hasStopped;

    @Inject
    HeldShards(Shards.Count count, ShardServices services, Peers peers, ShardRouter router) {
        this.count = count.value();
        this.services = services;
        this.peers = peers;
        this.router = router;
        scans = new OpenScans(services.sessions().store, this::indexOf);
    }

    /** Loads what the store holds, or in a cluster gets ready to be given shards. Nothing runs yet. */
    public void open() {
        if (peers.isCluster()) {
            peers.host(Units.SHARD, this);
            peers.place(Units.SHARD, indexes().mapToObj(Units::ofShard).collect(Collectors.toSet()));
            watchFences();
        } else {
            indexes().forEach(index -> open(index, peers.self()));
        }
    }

    @Override
    public CompletableFuture<Void> take(String unit, String owner, Runnable giveUp) {
        Shard shard = open(Units.shardOf(unit), owner);
        var unused = shard.loop.ended().thenRun(() -> {
            if (byIndex.get(shard.index) == shard && !shard.isLeaving && !hasStopped) {
                giveUp.run();
            }
        });
        if (hasStarted) {
            shard.start(Optional.empty(), Optional.empty());
        }
        takeWatchers.forEach(watcher -> watcher.accept(shard));
        LOG.debug("Shard {} lives here now", shard.index);
        return CompletableFuture.completedFuture(null);
    }

    private Shard open(int index, String owner) {
        Shard shard = new Shard(index, owner, session -> indexOf(session) == index, scans, services);
        shard.open();
        byIndex.put(index, shard);
        if (hasStopped) {
            shard.loop.stop();
        }
        return shard;
    }

    /** It is complete only once the shard's thread has given back all that it held, so that a new take finds none of it. */
    @Override
    public CompletableFuture<Void> release(String unit, Release how) {
        Shard shard = byIndex.get(Units.shardOf(unit));
        if (shard == null) {
            return CompletableFuture.completedFuture(null);
        }
        shard.isLeaving = true;
        if (how == Release.HAND_OVER) {
            shard.handOver();
        } else {
            shard.lose();
        }
        return shard.loop.ended().thenRun(() -> {
            byIndex.remove(shard.index, shard);
            LOG.debug("Shard {} has left", shard.index);
        });
    }

    public void startAll() {
        hasStarted = true;
        all().forEach(shard -> shard.start(Optional.empty(), Optional.empty()));
    }

    /** Lets turns run in one session and its subagents, if one is named, and in the tasks from an id on. */
    public void startOnly(Optional<String> session, long firstTask) {
        Preconditions.checkState(!peers.isCluster(), "A node of a cluster runs every session of its shards");
        Predicate<String> chosen = key -> session.filter(key::equals).isPresent()
                || SessionKey.taskOf(key)
                        .filter(id -> id >= firstTask
                                || session.filter(services.tasks().rootOf(key)::equals)
                                        .isPresent())
                        .isPresent();
        all().forEach(shard -> shard.start(Optional.of(chosen), session));
    }

    /** Starts the sessions that were held back and need be no longer. Never blocks. */
    public void reconsider() {
        all().forEach(shard -> shard.post(
                null, (memory, transaction) -> memory.sessions.starts().reconsider(transaction, false)));
    }

    /** Waits until the effects of all that these shards have stored by now have been performed. */
    public void awaitEffects() {
        CommitLoop.await(readEach(memory -> true));
    }

    public CompletableFuture<Void> drain() {
        return onEach(Shard::drain);
    }

    public CompletableFuture<Void> suspend() {
        return onEach(Shard::suspend);
    }

    public void stop() {
        hasStopped = true;
        all().forEach(shard -> shard.loop.stop());
        router.close();
    }

    public Optional<String> trouble() {
        return all().stream()
                .filter(shard -> !isGone(shard))
                .flatMap(shard -> shard.loop.trouble().stream())
                .findFirst();
    }

    /** Whether no shard will work here again. */
    boolean haveEnded() {
        return hasStopped || (!peers.isCluster() && all().stream().anyMatch(shard -> !shard.loop.isOpen()));
    }

    /** The watcher hears of each shard that a cluster gives to this node. It must not block. */
    void onTake(Consumer<Shard> watcher) {
        takeWatchers.add(watcher);
    }

    /** Has the calls to each shard that lives here served by what is made for it. */
    <T> void serve(Class<T> calls, Function<Shard, T> ofShard) {
        peers.serve(calls, unit -> ofShard.apply(get(Units.shardOf(unit))));
    }

    List<Shard> all() {
        return List.copyOf(byIndex.values());
    }

    IntStream indexes() {
        return IntStream.range(0, count);
    }

    /** For a task's session, this reads the store. */
    int indexOf(String session) {
        return count == 1 ? 0 : Math.floorMod(services.tasks().rootOf(session).hashCode(), count);
    }

    Optional<Shard> find(int index) {
        return Optional.ofNullable(byIndex.get(index));
    }

    Shard get(int index) {
        return find(index).orElseThrow(() -> Shard.moved(index));
    }

    /** Leaves out a shard that goes to another node meanwhile. */
    <T> CompletableFuture<List<T>> readEach(Function<ShardMemory, T> query) {
        List<CompletableFuture<Optional<T>>> asked = all().stream()
                .map(shard -> shard.loop
                        .read(query)
                        .thenApply(Optional::of)
                        .exceptionallyCompose(failure -> isGone(shard)
                                ? CompletableFuture.completedFuture(Optional.empty())
                                : CompletableFuture.failedFuture(failure)))
                .toList();
        return Futures.valuesOf(asked)
                .thenApply(answers -> answers.stream().flatMap(Optional::stream).toList());
    }

    private boolean isGone(Shard shard) {
        return peers.isCluster() && !shard.loop.isOpen();
    }

    private void watchFences() {
        if (!hasStopped) {
            services.sessions().time.after(WATCH_EVERY_MS, this::watchFences);
            boolean mayBeCutOff = peers.others().stream().anyMatch(other -> other.state() == Member.State.UNREACHABLE);
            all().forEach(shard -> shard.fence.check(mayBeCutOff));
        }
    }

    private CompletableFuture<Void> onEach(Function<Shard, CompletableFuture<Void>> step) {
        return Futures.allOf(all().stream().map(step));
    }
}

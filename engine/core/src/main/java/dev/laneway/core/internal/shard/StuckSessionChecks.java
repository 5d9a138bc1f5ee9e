package dev.laneway.core.internal.shard;

import dev.laneway.core.api.Watchdog;
import dev.laneway.core.event.Diagnosis;
import dev.laneway.core.internal.commit.Subject;
import dev.laneway.core.internal.event.EventStream;
import dev.laneway.core.internal.remote.Peers;
import dev.laneway.core.internal.run.Outages;
import dev.laneway.core.internal.watchdog.StuckSessionCheck;
import dev.laneway.core.internal.watchdog.Thresholds;
import dev.laneway.core.time.Timekeeper;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Runs the stuck-session check on each of this node's shards, on a timer, and puts all nodes' findings together. */
@Singleton
public final class StuckSessionChecks implements Watchdog {
    private final Thresholds thresholds;
    private final HeldShards shards;
    private final Peers peers;
    private final Timekeeper time;
    private final EventStream events;
    private final Outages outages;

    /** By shard. One stays when its shard leaves, for the recoveries that it has made. */
    private final Map<Integer, StuckSessionCheck> checks = new ConcurrentSkipListMap<>();

    private volatile boolean closed;

    @Inject
    StuckSessionChecks(
            Thresholds thresholds,
            HeldShards shards,
            Peers peers,
            Timekeeper time,
            EventStream events,
            Outages outages) {
        this.thresholds = thresholds;
        this.shards = shards;
        this.peers = peers;
        this.time = time;
        this.events = events;
        this.outages = outages;
        shards.onTake(this::begin);
        peers.serveNode(WatchCalls.class, () -> CompletableFuture.completedFuture(here()));
    }

    public void start() {
        if (thresholds.enabled()) {
            shards.all().forEach(this::begin);
            time.after(thresholds.tickMs(), this::tick);
        }
    }

    public void close() {
        closed = true;
    }

    @Override
    public List<Diagnosis> findings() {
        return ofAllNodes(Report::findings).toList();
    }

    @Override
    public List<Diagnosis> recoveries() {
        return ofAllNodes(Report::recoveries)
                .sorted(Comparator.comparing(Diagnosis::at).reversed())
                .toList();
    }

    /** Each node finds an outage for itself, and the one that has known of it longest speaks for all. */
    @Override
    public List<Outage> outages() {
        Map<String, Outage> byRuntime = new TreeMap<>();
        ofAllNodes(Report::outages)
                .sorted(Comparator.comparing(Outage::since))
                .forEach(outage -> byRuntime.putIfAbsent(outage.runtime(), outage));
        return List.copyOf(byRuntime.values());
    }

    public List<Diagnosis> findingsHere() {
        return here().findings();
    }

    private <T> Stream<T> ofAllNodes(Function<Report, List<T>> part) {
        Map<String, Report> others =
                peers.askOthers(WatchCalls.class, WatchCalls::report).join();
        return Stream.concat(Stream.of(here()), others.values().stream())
                .flatMap(report -> part.apply(report).stream());
    }

    private Report here() {
        return new Report(
                shards.all().stream()
                        .flatMap(shard -> Stream.ofNullable(checks.get(shard.index)))
                        .flatMap(check -> check.findings().stream())
                        .toList(),
                checks.values().stream()
                        .flatMap(check -> check.recoveries().stream())
                        .toList(),
                outages.all());
    }

    private void begin(Shard shard) {
        StuckSessionCheck check = new StuckSessionCheck(thresholds, time, events);
        check.begin();
        checks.put(shard.index, check);
    }

    private void tick() {
        if (!closed) {
            time.after(thresholds.tickMs(), this::tick);
            checks.forEach((index, check) -> shards.find(index).ifPresent(shard -> {
                // Not retried if the store fails, since the next tick looks afresh.
                var unused =
                        shard.loop.call(Subject.NONE, (memory, transaction) -> check.run(transaction, memory.probe));
            }));
        }
    }

    /** What a node is asked. */
    interface WatchCalls {
        CompletableFuture<Report> report();
    }

    record Report(List<Diagnosis> findings, List<Diagnosis> recoveries, List<Outage> outages) {}
}

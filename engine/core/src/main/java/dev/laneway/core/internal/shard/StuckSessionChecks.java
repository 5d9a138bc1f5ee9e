package dev.laneway.core.internal.shard;

import dev.laneway.core.api.Watchdog;
import dev.laneway.core.event.Diagnosis;
import dev.laneway.core.internal.commit.Subject;
import dev.laneway.core.internal.event.EventStream;
import dev.laneway.core.internal.run.Outages;
import dev.laneway.core.internal.watchdog.StuckSessionCheck;
import dev.laneway.core.internal.watchdog.Thresholds;
import dev.laneway.core.time.Timekeeper;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs the stuck-session check on every shard, on a timer, and puts their findings together. */
@Singleton
public final class StuckSessionChecks implements Watchdog {
    private final Thresholds thresholds;
    private final Timekeeper time;
    private final Outages outages;
    private final Map<Shard, StuckSessionCheck> checks = new LinkedHashMap<>();
    private volatile boolean closed;

    @Inject
    StuckSessionChecks(Thresholds thresholds, Shards shards, Timekeeper time, EventStream events, Outages outages) {
        this.outages = outages;
        this.thresholds = thresholds;
        this.time = time;
        shards.all().forEach(shard -> checks.put(shard, new StuckSessionCheck(thresholds, time, events)));
    }

    public void start() {
        if (thresholds.enabled()) {
            checks.values().forEach(StuckSessionCheck::begin);
            time.after(thresholds.tickMs(), this::tick);
        }
    }

    public void close() {
        closed = true;
    }

    @Override
    public List<Diagnosis> findings() {
        return checks.values().stream()
                .flatMap(check -> check.findings().stream())
                .toList();
    }

    @Override
    public List<Diagnosis> recoveries() {
        return checks.values().stream()
                .flatMap(check -> check.recoveries().stream())
                .sorted(Comparator.comparing(Diagnosis::at).reversed())
                .toList();
    }

    @Override
    public List<Outage> outages() {
        return outages.all();
    }

    private void tick() {
        if (!closed) {
            time.after(thresholds.tickMs(), this::tick);
            checks.forEach((shard, check) -> {
                // Not retried if the store fails, since the next tick looks afresh.
                var unused =
                        shard.loop.call(Subject.NONE, (memory, transaction) -> check.run(transaction, memory.probe));
            });
        }
    }
}

package dev.laneway.core.internal.records;

import dev.laneway.core.cluster.Release;
import dev.laneway.core.internal.admission.SeenIds;
import dev.laneway.core.internal.commit.Commits;
import dev.laneway.core.internal.remote.Peers;
import dev.laneway.core.internal.remote.UnitHost;
import dev.laneway.core.internal.remote.Units;
import dev.laneway.core.internal.session.SessionServices;
import dev.laneway.core.internal.shard.Shards;
import dev.laneway.core.internal.trace.TurnedAwayCounts;
import dev.laneway.core.store.StoreException;
import dev.laneway.core.time.Threads;
import jakarta.inject.Inject;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sweeps what is too old, and keeps the counts of what was turned away. In a cluster, one node at a time does. */
@Singleton
public final class RecordKeeper implements UnitHost {
    private static final Logger LOG = LoggerFactory.getLogger(RecordKeeper.class);

    private final SessionServices node;
    private final Shards shards;
    private final Commits commits;
    private final Peers peers;
    private final TurnedAwayCounts turnedAway;
    private final Retention retention;
    private final Provider<RetentionPeriod> period;
    private final Threads threads;
    private final AtomicBoolean isSweeping = new AtomicBoolean();
    private volatile boolean isHere;

    @Inject
    RecordKeeper(
            SessionServices node,
            Shards shards,
            Commits commits,
            Peers peers,
            TurnedAwayCounts turnedAway,
            Retention retention,
            Provider<RetentionPeriod> period,
            Threads threads) {
        this.node = node;
        this.shards = shards;
        this.commits = commits;
        this.peers = peers;
        this.turnedAway = turnedAway;
        this.retention = retention;
        this.period = period;
        this.threads = threads;
    }

    public void open() {
        if (peers.isCluster()) {
            peers.host(Units.RECORDS, this);
            peers.place(Units.RECORDS, Set.of(Units.ALL_RECORDS));
        } else {
            turnedAway.restore();
            isHere = true;
        }
    }

    /** It claims nothing in the store. If two nodes sweep at once, they delete the same things. */
    @Override
    public CompletableFuture<Void> take(String unit, String owner, Runnable giveUp) {
        turnedAway.restore();
        isHere = true;
        // Or nodes that never run for an hour would never sweep.
        sweepHere();
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public CompletableFuture<Void> release(String unit, Release how) {
        isHere = false;
        CompletableFuture<Void> stored =
                how == Release.HAND_OVER ? turnedAway.flush() : CompletableFuture.completedFuture(null);
        turnedAway.clear();
        return stored.exceptionally(failure -> null);
    }

    /** Stores what is only in memory. Never blocks. */
    public void flush() {
        CompletableFuture<Void> unused = turnedAway.flush();
    }

    /** For every node to call each hour. Never blocks. */
    public void sweep() {
        if (peers.isCluster()) {
            // Retention counts on numbers that rise with time, which those of a quiet node's old range would not.
            threads.startVirtual("Renewing numbers", node.numbers::skipAhead);
        }
        if (isHere) {
            sweepHere();
        }
    }

    private void sweepHere() {
        Optional<Duration> kept = period.get().value();
        SeenIds.sweep(node.store, commits, node.time);
        shards.sweepTasks(kept);
        if (!isSweeping.getAndSet(true)) {
            threads.startVirtual("Sweeping the history", () -> {
                try {
                    node.endedConversations.sweep();
                    kept.ifPresent(length -> retention.deleteBefore(node.time.wallClock() - length.toMillis()));
                } catch (StoreException e) {
                    LOG.debug("Old history is left for the next sweep: {}", e.getMessage());
                } finally {
                    isSweeping.set(false);
                }
            });
        }
    }
}

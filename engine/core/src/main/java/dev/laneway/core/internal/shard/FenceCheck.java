package dev.laneway.core.internal.shard;

import dev.laneway.core.time.Timekeeper;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds out whether a shard with live runs is still this node's. A run may go on for minutes without a commit, and must not
 * do so beside its resumed self on another node. Confined to the timers' thread.
 */
final class FenceCheck {
    private static final Logger LOG = LoggerFactory.getLogger(FenceCheck.class);
    private static final long ASK_AFTER_MS = 1500;

    /** Longer than a database takes to restart, and shorter than the other nodes take to give this one up. */
    private static final long PATIENCE_MS = 8000;

    private final Shard shard;
    private final Timekeeper time;
    private CompletableFuture<Void> asked = CompletableFuture.completedFuture(null);
    private long askedAt;

    FenceCheck(Shard shard, Timekeeper time) {
        this.shard = shard;
        this.time = time;
    }

    /** @param mayBeCutOff whether a node is out of reach. If none is, none takes over, and runs may wait for the store. */
    void check(boolean mayBeCutOff) {
        if (shard.liveRuns.all().isEmpty() || !shard.loop.isOpen()) {
            return;
        }
        if (!asked.isDone()) {
            if (mayBeCutOff && time.now() - askedAt >= PATIENCE_MS) {
                LOG.warn(
                        "This node reaches neither the store nor every other node, so it stops the runs of shard {}.",
                        shard.index);
                shard.lose();
            }
        } else if (shard.loop.unconfirmedMs() >= ASK_AFTER_MS) {
            askedAt = time.now();
            asked = shard.loop.confirm();
        }
    }
}

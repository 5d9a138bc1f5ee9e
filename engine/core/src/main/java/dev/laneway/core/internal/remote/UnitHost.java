package dev.laneway.core.internal.remote;

import dev.laneway.core.cluster.Host;
import dev.laneway.core.cluster.Release;
import java.util.concurrent.CompletableFuture;

/**
 * Starts and stops the units of one kind, as {@link Host} describes. Its methods are called on the thread that serves the
 * unit's calls, so they may block, and a release comes after the calls that came before it.
 */
public interface UnitHost {
    CompletableFuture<Void> take(String unit, String owner, Runnable giveUp);

    CompletableFuture<Void> release(String unit, Release how);
}

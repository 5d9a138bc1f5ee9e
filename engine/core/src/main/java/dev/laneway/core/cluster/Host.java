package dev.laneway.core.cluster;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The engine, as its {@link Cluster} sees it. No method blocks. For one unit the cluster calls {@link #take}, then
 * {@link #answer} once that has succeeded, then {@link #release}, and takes it again only once that has completed.
 */
public interface Host {
    /**
     * Claims a unit in the store and starts it. If that fails, the unit needs no release, and is tried again later.
     *
     * @param owner this node's identity
     * @param giveUp for a unit that finds that it cannot go on: it is then released as lost, and placed anew
     */
    CompletableFuture<Void> take(String unit, String owner, Runnable giveUp);

    CompletableFuture<Void> release(String unit, Release how);

    /** Answers a request to a unit or, if that is null, to the node itself. */
    CompletableFuture<byte[]> answer(@Nullable String unit, byte[] request);

    /** {@link Cluster#members()} or {@link Cluster#self()} has changed. */
    void membersChanged();
}

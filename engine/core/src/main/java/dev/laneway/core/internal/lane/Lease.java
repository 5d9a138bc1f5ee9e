package dev.laneway.core.internal.lane;

import dev.laneway.core.lane.LaneDeadlockException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A claim on a path of lanes: it takes them in order, and keeps the earlier ones while it waits for the next. Whoever
 * has the lease can end it, with no help from the work that it admitted.
 */
public final class Lease {
    final List<String> path;
    final String label;
    final String owner;
    final @Nullable Lease parent;
    final long requestedAt;
    final CompletableFuture<Lease> granted = new CompletableFuture<>();
    private final LaneScheduler scheduler;

    // Guarded by the scheduler's lock.
    final List<Lane> held;
    final List<Lease> awaited = new ArrayList<>(0);

    @Nullable
    Lane waitingFor;

    /** Its neighbours among its owner's leases that wait for that lane. */
    @Nullable
    Lease ahead;

    @Nullable
    Lease behind;

    long grantedAt;

    /** Set while it asks for the lanes that it had stepped aside from. */
    @Nullable
    CompletableFuture<Void> comingBack;

    Lease(
            LaneScheduler scheduler,
            List<String> path,
            String label,
            String owner,
            @Nullable Lease parent,
            long requestedAt) {
        this.scheduler = scheduler;
        this.path = path;
        this.label = label;
        this.owner = owner;
        this.parent = parent;
        this.requestedAt = requestedAt;
        this.held = new ArrayList<>(path.size());
    }

    /**
     * Completes once every lane is held, on the thread that freed the last one. Fails with a
     * {@link LaneDeadlockException} if that could never happen.
     */
    public CompletableFuture<Lease> granted() {
        return granted;
    }

    /** The last lane of the path: the one that the work runs in. */
    public String lane() {
        return path.getLast();
    }

    /** What the lease is for, as operators see it. */
    public String label() {
        return label;
    }

    /** How long it waited. Meaningful once it is granted. */
    public long waitedMs() {
        return grantedAt - requestedAt;
    }

    /** Gives up every lane but the first, until it {@linkplain #comeBack comes back}. Does nothing unless it holds them all. */
    public void stepAside() {
        scheduler.stepAside(this);
    }

    /** Joins the lines again. The result never fails, and completes once every lane is held or the lease is released. */
    public CompletableFuture<Void> comeBack() {
        return scheduler.comeBack(this);
    }

    /** Gives up the lanes held and the place in line. A second call does nothing. */
    public void release() {
        scheduler.release(this);
    }
}

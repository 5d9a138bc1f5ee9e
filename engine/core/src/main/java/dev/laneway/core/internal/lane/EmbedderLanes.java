package dev.laneway.core.internal.lane;

import static java.util.Objects.requireNonNull;

import dev.laneway.core.lane.LaneDeadlockException;
import dev.laneway.core.lane.LaneView;
import dev.laneway.core.lane.Lanes;
import dev.laneway.core.time.Threads;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;

/** Runs an embedding program's own work in the scheduler's lanes. */
@Singleton
public final class EmbedderLanes implements Lanes {
    private static final String LABEL = "(the program's own work)";
    private static final ThreadLocal<Lease> HELD = new ThreadLocal<>();

    private final LaneScheduler scheduler;
    private final Threads threads;

    @Inject
    public EmbedderLanes(LaneScheduler scheduler, Threads threads) {
        this.scheduler = scheduler;
        this.threads = threads;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Neither callback can fail.
    public <T> CompletableFuture<T> submit(List<String> path, Callable<T> work) {
        Lease lease = scheduler.request(List.copyOf(path), LABEL, null);
        CompletableFuture<T> result = new CompletableFuture<>();
        AtomicBoolean claimed = new AtomicBoolean();
        result.whenComplete((value, failure) -> {
            if (claimed.compareAndSet(false, true)) {
                lease.release();
            }
        });
        lease.granted().whenComplete((same, refusal) -> {
            if (refusal != null) {
                result.completeExceptionally(refusal);
            } else if (claimed.compareAndSet(false, true)) {
                threads.startVirtual(lease.lane(), () -> complete(result, lease, work));
            }
        });
        return result;
    }

    @Override
    public <T> T call(String lane, Callable<T> work) throws Exception {
        Lease lease = scheduler.request(List.of(lane), LABEL, HELD.get());
        try {
            return holding(granted(lease), work);
        } finally {
            lease.release();
        }
    }

    @Override
    public void setLimit(String lane, int limit) {
        scheduler.setLimit(lane, limit);
    }

    @Override
    public List<LaneView> view() {
        return scheduler.view();
    }

    /** Runs work as the holder of a lease, so that what it {@linkplain #call calls} counts as nested. */
    public static <T> T holding(Lease lease, Callable<T> work) throws Exception {
        Lease outer = HELD.get();
        HELD.set(lease);
        try {
            return work.call();
        } finally {
            HELD.set(outer);
        }
    }

    private static Lease granted(Lease lease) throws InterruptedException {
        try {
            return lease.granted().get();
        } catch (ExecutionException e) {
            throw (LaneDeadlockException) requireNonNull(e.getCause());
        }
    }

    private static <T> void complete(CompletableFuture<T> result, Lease lease, Callable<T> work) {
        try {
            T value;
            try {
                value = holding(lease, work);
            } finally {
                lease.release();
            }
            result.complete(value);
        } catch (Throwable failure) {
            result.completeExceptionally(failure);
        }
    }
}

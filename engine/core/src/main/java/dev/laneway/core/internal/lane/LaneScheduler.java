package dev.laneway.core.internal.lane;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.laneway.core.lane.LaneDeadlockException;
import dev.laneway.core.lane.LaneView;
import dev.laneway.core.time.Timekeeper;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Hands out leases on lanes.
 *
 * <p>Between calls, no lane has both a free slot and a waiter, and a lane serves its waiters' owners in turn, and
 * each owner's waiters oldest first. A lane exists
 * only while it is in use or has a limit of its own, so an idle session costs nothing.
 *
 * <p>One lock guards every lane, because a deadlock is a property of all of them together and the work under the lock
 * is a few pointer moves. Leases learn their fate after the lock is dropped, so what they do next may call back in.
 */
@Singleton
public final class LaneScheduler {
    private static final Logger LOG = LoggerFactory.getLogger(LaneScheduler.class);
    private static final long NOTICE_AFTER_MS = 2000;

    private final Timekeeper time;
    private final Map<String, Lane> sessionLanes = new HashMap<>();
    private final Map<String, Lane> globalLanes = new LinkedHashMap<>();

    private final Map<Integer, ToIntFunction<String>> unloaded = new HashMap<>();

    @Inject
    public LaneScheduler(LaneLimits limits, Timekeeper time) {
        this.time = time;
        limits.byLane().forEach(this::setLimit);
    }

    /** As {@link #request(List, String, String, Lease)}, for the embedding program's own work. */
    public Lease request(List<String> path, String label, @Nullable Lease parent) {
        return request(path, label, "", parent);
    }

    /**
     * Joins the first lane of the path, and each next one once that is held. Never blocks.
     *
     * @param parent the lease whose work will wait for this one, if any; that is how deadlocks are found
     */
    public Lease request(List<String> path, String label, String owner, @Nullable Lease parent) {
        Lease lease = new Lease(this, path, label, owner, parent, time.now());
        change(news -> {
            if (parent != null) {
                parent.awaited.add(lease);
            }
            advance(lease, news);
        });
        return lease;
    }

    /** Changes a limit. A raised one starts waiters at once, and a lowered one stops nothing. */
    public void setLimit(String name, int limit) {
        if (limit < 1 || LaneNames.isSession(name)) {
            throw new IllegalArgumentException("The lane \"" + name + "\" cannot have a limit of " + limit);
        }
        change(news -> {
            Lane lane = globalLanes.computeIfAbsent(name, Lane::new);
            lane.permanent = true;
            lane.limit = limit;
            promote(lane, news);
            // A nested request may have counted on a slot that is now gone.
            for (Lease waiter : lane.waiters.first(lane.waiters.size())) {
                breakDeadlock(waiter, news);
            }
        });
    }

    /** Whether a request for this lane would be granted at once. */
    public synchronized boolean hasRoom(String name) {
        Lane lane = lanesLike(name).get(name);
        return lane == null || lane.hasRoom();
    }

    /** Whether the lease's work is waiting for nested work that has no lane yet. */
    public synchronized boolean awaitsLane(Lease lease) {
        return lease.awaited.stream().anyMatch(child -> child.waitingFor != null || awaitsLane(child));
    }

    /** The leases that turns hold on their sessions' lanes. Each has its session's key as its label. */
    public synchronized List<Lease> sessionHolders() {
        return sessionLanes.values().stream()
                .flatMap(lane ->
                        lane.holders.stream().filter(lease -> lane.name.equals(LaneNames.ofSession(lease.label))))
                .toList();
    }

    /** Says how many of a shard's turns wait for each lane without having asked for it yet. It is only shown. */
    public synchronized void countUnloaded(int shard, ToIntFunction<String> byLane) {
        unloaded.put(shard, byLane);
    }

    /** Every lane but those of sessions. */
    public synchronized List<LaneView> view() {
        return globalLanes.values().stream()
                .map(lane -> new LaneView(
                        lane.name,
                        lane.limit,
                        lane.holders.size(),
                        lane.waiters.size()
                                + unloaded.values().stream()
                                        .mapToInt(count -> count.applyAsInt(lane.name))
                                        .sum(),
                        claims(lane.holders),
                        claims(lane.waiters.first(LaneView.MAX_LISTED))))
                .toList();
    }

    void stepAside(Lease lease) {
        change(news -> {
            if (lease.held.size() == lease.path.size()) {
                freeAllBut(1, lease, news);
            }
        });
    }

    CompletableFuture<Void> comeBack(Lease lease) {
        CompletableFuture<Void> back = new CompletableFuture<>();
        change(news -> {
            CompletableFuture<Void> earlier = lease.comingBack;
            if (earlier != null) {
                news.add(() -> {
                    CompletableFuture<Void> unused = earlier.thenRun(() -> back.complete(null));
                });
            } else if (lease.held.isEmpty()) {
                back.complete(null);
            } else {
                lease.comingBack = back;
                advance(lease, news);
            }
        });
        return back;
    }

    void release(Lease lease) {
        change(news -> withdraw(lease, news));
    }

    private void change(Consumer<List<Runnable>> change) {
        List<Runnable> news = new ArrayList<>(2);
        synchronized (this) {
            change.accept(news);
        }
        news.forEach(Runnable::run);
    }

    private void advance(Lease lease, List<Runnable> news) {
        while (lease.held.size() < lease.path.size()) {
            String name = lease.path.get(lease.held.size());
            Lane lane = lanesLike(name).computeIfAbsent(name, Lane::new);
            if (!lane.hasRoom()) {
                lane.waiters.add(lease);
                lease.waitingFor = lane;
                breakDeadlock(lease, news);
                return;
            }
            take(lane, lease);
        }
        if (!endComingBack(lease, news)) {
            lease.grantedAt = time.now();
            news.add(() -> announce(lease));
        }
    }

    /** Returns whether the lease was coming back. */
    @CanIgnoreReturnValue
    private static boolean endComingBack(Lease lease, List<Runnable> news) {
        CompletableFuture<Void> back = lease.comingBack;
        lease.comingBack = null;
        if (back != null) {
            news.add(() -> back.complete(null));
        }
        return back != null;
    }

    private void promote(Lane lane, List<Runnable> news) {
        while (lane.hasRoom() && lane.waiters.size() > 0) {
            Lease next = lane.waiters.take();
            take(lane, next);
            advance(next, news);
        }
        if (lane.holders.isEmpty() && !lane.permanent) {
            // A refusal above may have emptied it already, and another lane may have its name by now.
            lanesLike(lane.name).remove(lane.name, lane);
        }
    }

    private static void take(Lane lane, Lease lease) {
        lane.holders.add(lease);
        lease.held.add(lane);
        lease.waitingFor = null;
    }

    private void withdraw(Lease lease, List<Runnable> news) {
        if (lease.parent != null) {
            lease.parent.awaited.remove(lease);
        }
        lease.awaited.clear();
        if (lease.waitingFor != null) {
            lease.waitingFor.waiters.remove(lease);
            lease.waitingFor = null;
        }
        endComingBack(lease, news);
        freeAllBut(0, lease, news);
    }

    private void freeAllBut(int kept, Lease lease, List<Runnable> news) {
        // The global lane is freed first, so that its waiters are ahead of this session's next turn.
        while (lease.held.size() > kept) {
            Lane lane = lease.held.removeLast();
            lane.holders.remove(lease);
            promote(lane, news);
        }
    }

    private void breakDeadlock(Lease waiter, List<Runnable> news) {
        Deadlocks.victimFor(waiter).ifPresent(victim -> {
            Lane lane = requireNonNull(victim.waitingFor);
            if (victim.comingBack != null) {
                // Its work has begun and cannot be refused, so the lane is overfull for a while, as after a lowered
                // limit.
                lane.waiters.remove(victim);
                take(lane, victim);
                advance(victim, news);
            } else {
                LaneDeadlockException refusal = new LaneDeadlockException(lane.name, lane.limit);
                withdraw(victim, news);
                news.add(() -> victim.granted.completeExceptionally(refusal));
            }
            breakDeadlock(waiter, news);
        });
    }

    private static void announce(Lease lease) {
        if (lease.waitedMs() > NOTICE_AFTER_MS) {
            LOG.debug("{} was queued for {}ms in the lane {}", lease.label, lease.waitedMs(), lease.lane());
        }
        lease.granted.complete(lease);
    }

    private Map<String, Lane> lanesLike(String name) {
        return LaneNames.isSession(name) ? sessionLanes : globalLanes;
    }

    private List<LaneView.Claim> claims(Collection<Lease> leases) {
        long now = time.now();
        return leases.stream()
                .limit(LaneView.MAX_LISTED)
                .map(lease -> new LaneView.Claim(lease.label, now - lease.requestedAt))
                .toList();
    }
}

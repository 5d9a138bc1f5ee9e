package dev.laneway.cluster;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.laneway.core.cluster.Host;
import dev.laneway.core.cluster.Release;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The units that live on this node. It outlasts the node's identities, and so keeps the order that a {@link Host} is
 * promised: a take, answers, one release, and the next take only once that release has completed.
 */
final class Holdings {
    private static final Logger LOG = LoggerFactory.getLogger(PekkoCluster.class);

    private final Host host;
    private final Map<String, Tenure> latest = new HashMap<>();
    private Set<String> placed = Set.of();
    private @Nullable String owner;

    Holdings(Host host) {
        this.host = host;
    }

    /** Lets this identity take units. */
    synchronized void open(String id) {
        owner = id;
    }

    /** Releases every unit, and takes none until the next {@link #open}. */
    CompletableFuture<Void> close(Release how) {
        synchronized (this) {
            owner = null;
        }
        return release(unit -> true, how);
    }

    void place(Set<String> units) {
        synchronized (this) {
            placed = Set.copyOf(units);
        }
        var unused = release(unit -> !units.contains(unit), Release.HAND_OVER);
    }

    synchronized Set<String> placed() {
        return placed;
    }

    /**
     * Empty if the unit is not placed, or the identity may take nothing.
     *
     * @param clearance completes when the take may begin
     */
    Optional<Tenure> take(String unit, String id, Supplier<CompletableFuture<Void>> clearance) {
        Tenure tenure;
        Tenure former;
        synchronized (this) {
            if (!id.equals(owner) || !placed.contains(unit)) {
                return Optional.empty();
            }
            former = latest.get(unit);
            tenure = new Tenure(unit, former == null ? completedFuture(null) : former.released);
            latest.put(unit, tenure);
        }
        var unused = (former == null ? tenure.formerRelease : former.end(Release.LOST))
                .thenCompose(free -> clearance.get())
                .thenCompose(ready -> tenure.begin(id))
                .whenComplete((done, failure) -> tenure.taken.complete(failure == null && done));
        return Optional.of(tenure);
    }

    /** Empty if that tenure has ended. */
    Optional<CompletableFuture<byte[]>> answer(String unit, long number, byte[] request) {
        Tenure tenure;
        synchronized (this) {
            tenure = latest.get(unit);
        }
        return tenure == null || tenure.number != number ? Optional.empty() : tenure.answer(request);
    }

    private CompletableFuture<Void> release(Predicate<String> units, Release how) {
        List<Tenure> all;
        synchronized (this) {
            all = List.copyOf(latest.values());
        }
        return CompletableFuture.allOf(all.stream()
                .filter(tenure -> units.test(tenure.unit))
                .map(tenure -> tenure.end(how))
                .toArray(CompletableFuture<?>[]::new));
    }

    /** One stay of a unit on this node, from the attempt to take it until its release. */
    final class Tenure {
        final long number = ThreadLocalRandom.current().nextLong();

        /** Whether the host has taken the unit. It never fails. */
        final CompletableFuture<Boolean> taken = new CompletableFuture<>();

        private final String unit;
        private final CompletableFuture<Void> released = new CompletableFuture<>();
        private volatile @Nullable Throwable refusal;
        private final CompletableFuture<Void> formerRelease;
        private boolean hasBegun;
        private boolean hasEnded;

        private Tenure(String unit, CompletableFuture<Void> formerRelease) {
            this.unit = unit;
            this.formerRelease = formerRelease;
        }

        synchronized boolean isOpen() {
            return !hasEnded && taken.getNow(false);
        }

        /** Why the host did not take the unit, if it was asked to. */
        Optional<Throwable> refusal() {
            return Optional.ofNullable(refusal);
        }

        /** The first call decides how. The result never fails. */
        CompletableFuture<Void> end(Release how) {
            boolean isWithHost;
            synchronized (this) {
                if (hasEnded) {
                    return released;
                }
                hasEnded = true;
                isWithHost = hasBegun;
            }
            if (!isWithHost) {
                taken.complete(false);
            }
            var unused = taken.thenCompose(isHeld -> isHeld ? host.release(unit, how) : formerRelease)
                    .whenComplete((done, failure) -> {
                        if (failure != null) {
                            LOG.warn("{} did not stop cleanly.", unit, failure);
                        }
                        released.complete(null);
                    });
            return released;
        }

        private CompletableFuture<Boolean> begin(String id) {
            synchronized (this) {
                if (hasEnded) {
                    return completedFuture(false);
                }
                hasBegun = true;
            }
            return completedFuture(id)
                    .thenCompose(it -> host.take(unit, it, this::giveUp))
                    .handle((done, failure) -> {
                        refusal = failure == null ? null : Failures.causeOf(failure);
                        return failure == null;
                    });
        }

        private void giveUp() {
            var unused = end(Release.LOST);
        }

        /** Under the lock, so that no request reaches the host after the release. */
        private synchronized Optional<CompletableFuture<byte[]>> answer(byte[] request) {
            return isOpen()
                    ? Optional.of(completedFuture(request).thenCompose(bytes -> host.answer(unit, bytes)))
                    : Optional.empty();
        }
    }
}

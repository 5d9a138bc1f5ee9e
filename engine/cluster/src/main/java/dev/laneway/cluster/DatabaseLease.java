package dev.laneway.cluster;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.pekko.actor.ExtendedActorSystem;
import org.apache.pekko.actor.setup.Setup;
import org.apache.pekko.coordination.lease.LeaseSettings;
import org.apache.pekko.coordination.lease.javadsl.Lease;

/**
 * The lease that lets one side of a partition survive. It is neither renewed nor released, and soon runs out: by then
 * the winner has removed the rows of the other side, and a node without a row gets no lease.
 */
final class DatabaseLease extends Lease {
    private final LeaseSettings settings;
    private final Source source;

    /** Pekko calls this, by reflection. */
    DatabaseLease(LeaseSettings settings, ExtendedActorSystem system) {
        this.settings = settings;
        source = system.settings().setup().get(Source.class).orElseThrow();
    }

    @Override
    public LeaseSettings getSettings() {
        return settings;
    }

    @Override
    public CompletionStage<Boolean> acquire() {
        return source.acquire.get();
    }

    @Override
    public CompletionStage<Boolean> acquire(Consumer<Optional<Throwable>> whenLost) {
        return acquire();
    }

    @Override
    public CompletionStage<Boolean> release() {
        return CompletableFuture.completedFuture(true);
    }

    /** False, so that the database is asked for each decision. */
    @Override
    public boolean checkLease() {
        return false;
    }

    /** How the database reaches a class that Pekko constructs. */
    static final class Source extends Setup {
        private final Supplier<CompletableFuture<Boolean>> acquire;

        Source(Supplier<CompletableFuture<Boolean>> acquire) {
            this.acquire = acquire;
        }
    }
}

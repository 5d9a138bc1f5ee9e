package dev.laneway.core.internal.shard;

import dev.laneway.core.internal.commit.Subject;
import dev.laneway.core.internal.run.Outages;
import dev.laneway.core.internal.session.OutageWaits.Status;
import dev.laneway.core.internal.time.Futures;
import dev.laneway.core.time.Timekeeper;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** During a runtime's outage, lets one turn at a time try it, in all of this node's shards together, and ends the waits that are too long. */
@Singleton
public final class OutageTries {
    private static final long LOOK_EVERY_MS = 1000;

    private final Outages outages;
    private final HeldShards shards;
    private final Timekeeper time;

    /** The runtimes that have a chain of looks going. One chain each, or two turns could try at once. */
    private final Set<String> watched = new HashSet<>();

    private int nextShard;

    @Inject
    OutageTries(Outages outages, HeldShards shards, Timekeeper time) {
        this.outages = outages;
        this.shards = shards;
        this.time = time;
    }

    public void start() {
        outages.onChange(runtime -> {
            if (outages.of(runtime).isEmpty()) {
                shards.reconsider();
            } else {
                watch(runtime);
            }
        });
    }

    private synchronized void watch(String runtime) {
        if (watched.add(runtime)) {
            time.after(LOOK_EVERY_MS, () -> look(runtime));
        }
    }

    private void look(String runtime) {
        List<Shard> held = shards.all();
        List<CompletableFuture<Set<Status>>> asked = held.stream()
                .map(shard -> shard.loop.call(
                        Subject.NONE, (memory, transaction) -> memory.outageWaits.expire(transaction, runtime)))
                .toList();
        var unused = Futures.valuesOf(asked)
                .thenCompose(statuses -> tryIfDue(runtime, held, statuses))
                .whenComplete((done, failure) -> lookAgain(runtime));
    }

    private CompletableFuture<Void> tryIfDue(String runtime, List<Shard> held, List<Set<Status>> statuses) {
        boolean isDue = outages.of(runtime)
                .filter(outage -> outage.nextTryAt() <= time.now())
                .isPresent();
        if (isDue && statuses.stream().noneMatch(found -> found.contains(Status.TRYING))) {
            // The lane that a try waits for may be held by a run that waits for a subagent, so that one must get a try.
            Status among = statuses.stream().anyMatch(found -> found.contains(Status.TRY_IN_LINE))
                    ? Status.AWAITED
                    : Status.WAITING;
            for (int asked = 0; asked < statuses.size(); asked++) {
                int index = takeShard(statuses.size());
                if (statuses.get(index).contains(among)) {
                    return held.get(index)
                            .loop
                            .post(
                                    Subject.NONE,
                                    (memory, transaction) -> memory.outageWaits.letOneTry(transaction, runtime, among));
                }
            }
            if (among == Status.WAITING) {
                // Nobody is left to find out, and the next message should not be told of an outage that may be over.
                outages.end(runtime);
            }
        }
        return CompletableFuture.completedFuture(null);
    }

    private synchronized int takeShard(int count) {
        nextShard = (nextShard + 1) % count;
        return nextShard;
    }

    private synchronized void lookAgain(String runtime) {
        watched.remove(runtime);
        if (outages.of(runtime).isPresent() && !shards.haveEnded()) {
            watch(runtime);
        }
    }
}

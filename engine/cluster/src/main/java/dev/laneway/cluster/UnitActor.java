package dev.laneway.cluster;

import dev.laneway.core.cluster.Release;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.apache.pekko.actor.AbstractActor;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.actor.PoisonPill;
import org.apache.pekko.cluster.sharding.ShardRegion;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A unit, as an entity of Cluster Sharding: it takes the unit on the node where it finds itself, and says so to those who
 * ask. Every node asks all the time, which is also what has a failed take tried again.
 */
final class UnitActor extends AbstractActor {
    /** Makes each unit a shard of its own in Pekko's sense, so that each is placed by itself. */
    static final ShardRegion.MessageExtractor ROUTING = new ShardRegion.MessageExtractor() {
        @Override
        public @Nullable String entityId(Object message) {
            return message instanceof Signal.Locate locate ? locate.unit() : null;
        }

        @Override
        public @Nullable String shardId(Object message) {
            return entityId(message);
        }

        @Override
        public Object entityMessage(Object message) {
            return message;
        }
    };

    private static final Logger LOG = LoggerFactory.getLogger(PekkoCluster.class);
    private static final Duration FIRST_PAUSE = Duration.ofMillis(200);
    private static final int DOUBLINGS = 4;

    enum Order {
        HAND_OVER
    }

    private final String node;
    private final Holdings holdings;
    private final Supplier<CompletableFuture<Void>> clearance;
    private final ActorRef responder;
    private final Set<ActorRef> waiting = new HashSet<>();
    private Holdings.@Nullable Tenure tenure;
    private boolean isTaking;
    private int failures;
    private boolean hasWarned;
    private long notBefore = System.nanoTime();

    /** @param clearance completes once the former members can claim nothing more */
    UnitActor(String node, Holdings holdings, Supplier<CompletableFuture<Void>> clearance, ActorRef responder) {
        this.node = node;
        this.holdings = holdings;
        this.clearance = clearance;
        this.responder = responder;
    }

    @Override
    public Receive createReceive() {
        return receiveBuilder()
                .match(Signal.Locate.class, locate -> locate(locate.unit()))
                .match(Tried.class, this::tried)
                .matchEquals(Order.HAND_OVER, order -> handOver())
                .build();
    }

    @Override
    public void postStop() {
        if (tenure != null) {
            var unused = tenure.end(Release.LOST);
        }
    }

    private void locate(String unit) {
        if (tenure != null && tenure.isOpen()) {
            getSender().tell(new Signal.Located(unit, node, tenure.number), responder);
            return;
        }
        waiting.add(getSender());
        if (isTaking || System.nanoTime() - notBefore < 0) {
            return;
        }
        ActorRef self = getSelf();
        holdings.take(unit, node, clearance).ifPresent(next -> {
            tenure = next;
            isTaking = true;
            var unused = next.taken.thenRun(() -> self.tell(new Tried(unit, next), self));
        });
    }

    private void tried(Tried attempt) {
        isTaking = false;
        if (attempt.tenure.isOpen()) {
            LOG.debug("{} is now on this node.", attempt.unit);
            waiting.forEach(
                    caller -> caller.tell(new Signal.Located(attempt.unit, node, attempt.tenure.number), responder));
            failures = 0;
            hasWarned = false;
        } else {
            notBefore = System.nanoTime() + (FIRST_PAUSE.toNanos() << Math.min(failures++, DOUBLINGS));
            attempt.tenure.refusal().filter(cause -> !hasWarned).ifPresent(cause -> {
                hasWarned = true;
                LOG.warn("This node could not take {}, and keeps trying: {}", attempt.unit, cause.getMessage());
            });
        }
        waiting.clear();
    }

    private void handOver() {
        ActorRef self = getSelf();
        getContext().become(receiveBuilder().matchAny(late -> {}).build());
        var unused = (tenure == null ? CompletableFuture.completedFuture(null) : tenure.end(Release.HAND_OVER))
                .thenRun(() -> self.tell(PoisonPill.getInstance(), self));
    }

    private record Tried(String unit, Holdings.Tenure tenure) {}
}

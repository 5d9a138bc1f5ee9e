package dev.laneway.cluster;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.actor.ActorSystem;
import org.apache.pekko.actor.PoisonPill;

/**
 * Ends an actor system for certain. After a partition, Pekko's transport can wait for ever for its connections to end. It
 * keeps the port meanwhile, so the node could never join again.
 */
final class Termination {
    /** An orderly end gives the other nodes one second to confirm it. */
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    private Termination() {}

    static CompletableFuture<?> of(ActorSystem system) {
        system.terminate();
        CompletableFuture<?> ended = system.getWhenTerminated().toCompletableFuture();
        CompletableFuture.delayedExecutor(PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
                .execute(() -> {
                    if (!ended.isDone()) {
                        force(system);
                    }
                });
        return ended;
    }

    /** Stops the parent of the transport's actors, which closes their sockets and tells no other node. */
    static void force(ActorSystem system) {
        system.actorSelection("/system").tell(PoisonPill.getInstance(), ActorRef.noSender());
    }
}

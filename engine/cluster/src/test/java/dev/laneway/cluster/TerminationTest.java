package dev.laneway.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.typesafe.config.ConfigFactory;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import org.apache.pekko.actor.ActorSystem;
import org.apache.pekko.actor.Address;
import org.apache.pekko.actor.ExtendedActorSystem;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("e2e")
class TerminationTest {
    private static final Duration LIMIT = Duration.ofSeconds(30);

    @Test
    void aSystemWhoseTransportWaitsForEverEndsAndFreesItsPort() throws IOException {
        ActorSystem stuck = start();
        ActorSystem peer = start();
        int port = (Integer) addressOf(stuck).port().get();
        stuck.actorSelection(addressOf(peer) + "/user")
                .resolveOne(LIMIT)
                .toCompletableFuture()
                .join();
        Termination.force(peer);
        assertThat(peer.getWhenTerminated()).succeedsWithin(LIMIT);

        assertThat(Termination.of(stuck)).succeedsWithin(LIMIT);

        new ServerSocket(port, 1, InetAddress.getLoopbackAddress()).close();
    }

    private static ActorSystem start() {
        return ActorSystem.create("test", ConfigFactory.parseString("""
                pekko {
                  daemonic = on, loglevel = OFF, stdout-loglevel = OFF, jvm-shutdown-hooks = off
                  coordinated-shutdown { run-by-jvm-shutdown-hook = off, run-by-actor-system-terminate = off }
                  actor.provider = remote
                  remote.artery { canonical { hostname = "127.0.0.1", port = 0 }, advanced.shutdown-flush-timeout = 1h }
                }
                """));
    }

    private static Address addressOf(ActorSystem system) {
        return ((ExtendedActorSystem) system).provider().getDefaultAddress();
    }
}

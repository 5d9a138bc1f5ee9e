package dev.laneway.cluster;

import static dev.laneway.cluster.TestNodes.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Sets;
import dev.laneway.core.cluster.Cluster;
import dev.laneway.core.cluster.Release;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManager;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Three nodes that started at the same moment, and stay well. */
@Tag("e2e")
class CallsTest {
    private static final TestNodes NODES = new TestNodes();

    private TestNodes.Node caller;
    private TestNodes.Node other;
    private String unit;

    @BeforeAll
    static void start() {
        NODES.start(3);
    }

    @AfterAll
    static void stop() {
        NODES.close();
    }

    @BeforeEach
    void settle() {
        NODES.awaitSettled();
        NODES.carriedOut.clear();
        caller = NODES.running.getLast();
        other = NODES.running.getFirst();
        unit = other.held.iterator().next();
    }

    @Test
    void theLargestCallArrivesWholeAndInItsPlace() {
        byte[] large = new byte[Cluster.MAX_CALL_BYTES];
        new Random(1).nextBytes(large);
        Set<String> removed = NODES.table.removed();

        var first = caller.cluster.ask(unit, large);
        var second = caller.cluster.ask(unit, new byte[0]).thenApply(answer -> first.isDone());

        assertThat(Arrays.mismatch(first.join(), large)).isEqualTo(-1);
        assertThat(second.join()).isTrue();
        assertThat(NODES.table.removed()).isEqualTo(removed);
        assertThatThrownBy(caller.cluster.ask(unit, new byte[large.length + 1])::join)
                .hasMessageContaining("too large");
    }

    @Test
    void aNodeIsAskedByItsId() {
        byte[] twoParts = new byte[Frame.PART_BYTES + 1];

        assertThat(caller.cluster.askNode(other.cluster.self(), twoParts).join())
                .isEqualTo(twoParts);
        assertThat(caller.cluster.askNode(caller.cluster.self(), twoParts).join())
                .isEqualTo(twoParts);
        assertThatThrownBy(caller.cluster.askNode("nobody", twoParts)::join).hasMessageContaining("out of reach");
    }

    @Test
    void aFailureComesBackWithItsCause() {
        assertThatThrownBy(caller.cluster.ask(unit, new byte[1])::join).hasMessageContaining("One byte is too few.");
    }

    @Test
    void callsKeepTheirOrderAndNoneIsLostOrRepeatedWhileTheirNodeLeaves() {
        List<CompletableFuture<byte[]>> calls = new ArrayList<>();
        other.releases.clear();
        caller.cluster.ask(unit, new byte[0]).join();

        var stopped = CompletableFuture.runAsync(other::stop, Thread::startVirtualThread);
        soon().pollInterval(Duration.ofMillis(5)).pollInSameThread().until(() -> {
            for (int i = 0; i < 20; i++) {
                calls.add(caller.cluster.ask(
                        unit, ByteBuffer.allocate(4).putInt(calls.size()).array()));
            }
            return stopped.isDone();
        });
        calls.forEach(CompletableFuture::join);

        assertThat(List.copyOf(NODES.carriedOut))
                .isEqualTo(IntStream.range(0, calls.size()).boxed().toList());
        assertThat(other.releases).containsOnly(Release.HAND_OVER).hasSize(3);
        NODES.awaitSettled();
        NODES.start(1);
    }

    @Test
    void aUnitThatGivesUpIsTakenAgainAlsoIfThatFailsAtFirst() {
        other.refused.add(unit);

        other.giveUps.get(unit).run();

        assertThat(other.releases.getLast()).isEqualTo(Release.LOST);
        assertThat(caller.cluster.ask(unit, new byte[2]).join()).hasSize(2);
        assertThat(other.refused).isEmpty();
    }

    @Test
    void anAccountLivesOnlyWhereTheConfigurationNamesIt() {
        Set<String> more = Sets.union(TestNodes.UNITS, Set.of("channel:new"));
        other.cluster.place(more);
        soon().until(() -> other.held.contains("channel:new"));

        caller.cluster.place(more);
        other.cluster.place(TestNodes.UNITS);
        soon().until(() -> caller.held.contains("channel:new"));
        assertThat(other.cluster.ask("channel:new", new byte[2]).join()).hasSize(2);

        caller.cluster.place(TestNodes.UNITS);
        assertThatThrownBy(other.cluster.ask("channel:new", new byte[2])::join)
                .hasMessageContaining("No node is serving channel:new");
    }

    @Test
    void onlyAKeyThatIsInTheTableGetsAConnection() throws IOException, GeneralSecurityException {
        SSLContext withoutKey = SSLContext.getInstance("TLS");
        withoutKey.init(null, new TrustManager[] {new NodeTls.Rows(anyServer -> true)}, null);
        assertThat(staysOpen(withoutKey, Duration.ofMinutes(1))).isFalse();

        NodeTls visitor = new NodeTls(anyServer -> true);
        assertThat(staysOpen(visitor.context(), Duration.ofMinutes(1))).isFalse();

        MemoryTable.Connection database = NODES.table.new Connection();
        database.join("visitor", "127.0.0.1:1", new Roster.Details(visitor.fingerprint(), false, Set.of()).json());
        soon().until(() -> staysOpen(visitor.context(), Duration.ofSeconds(3)));

        database.remove("visitor");
        soon().until(() -> !staysOpen(visitor.context(), Duration.ofSeconds(3)));
    }

    /** A node never writes on a connection that it has accepted, so silence is its yes. */
    private boolean staysOpen(SSLContext client, Duration watched) throws IOException {
        try (SSLSocket socket =
                (SSLSocket) client.getSocketFactory().createSocket(other.address.host(), other.address.port())) {
            try {
                socket.startHandshake();
                socket.setSoTimeout((int) watched.toMillis());
                return socket.getInputStream().read() >= 0;
            } catch (SocketTimeoutException silence) {
                return true;
            } catch (IOException refused) {
                return false;
            }
        }
    }
}

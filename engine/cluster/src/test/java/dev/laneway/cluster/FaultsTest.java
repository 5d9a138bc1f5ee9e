package dev.laneway.cluster;

import static dev.laneway.cluster.TestNodes.freeAddress;
import static dev.laneway.cluster.TestNodes.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.core.cluster.Release;
import dev.laneway.sdk.SetupException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Nodes that lose each other or the database. */
@Tag("e2e")
class FaultsTest {
    private static final Timing IMPATIENT = new Timing(
            Duration.ofSeconds(1),
            Duration.ofSeconds(1),
            Duration.ofSeconds(1),
            Duration.ofSeconds(2),
            Duration.ofSeconds(1));

    private final TestNodes nodes = new TestNodes();

    @AfterEach
    void stop() {
        nodes.close();
    }

    @Test
    void theLossOfTheDatabaseMovesNothingIfAllLoseItAndDownsANodeThatAloneDoes() {
        List<TestNodes.Node> both = nodes.start(2);
        nodes.awaitSettled();
        both.forEach(node -> node.releases.clear());
        TestNodes.Node first = both.getFirst();
        TestNodes.Node second = both.getLast();

        both.forEach(node -> node.connection.isCut = true);
        soon().until(() -> nodes.table.shortestSilence().compareTo(TestNodes.TIMING.silence()) > 0);
        first.connection.isCut = false;
        soon().until(() -> nodes.table.shortestSilence().toSeconds() == 0);
        soon().during(Duration.ofMillis(1500)).until(() -> nodes.table.removed().isEmpty());
        assertThat(both).allMatch(node -> node.releases.isEmpty());

        String formerId = second.cluster.self();
        soon().until(() -> first.held.equals(TestNodes.UNITS) && second.held.isEmpty());
        assertThat(second.releases).containsOnly(Release.LOST);
        assertThat(second.cluster.members()).isEmpty();

        second.connection.isCut = false;
        nodes.awaitSettled();
        assertThat(nodes.table.removed()).containsExactly(formerId);
    }

    @Test
    void theYoungerOfTwoSurvivesByTheLeaseAndRejoinsOnceItsOwnRowIsGone() {
        TestNodes.Node older = nodes.start(1).getFirst();
        TestNodes.Node younger = nodes.start(1).getFirst();
        nodes.awaitSettled();
        String id = younger.cluster.self();

        nodes.table.keepAlive(older.cluster.self());
        older.vanish();

        nodes.awaitSettled();
        assertThat(nodes.table.holderOf("split-brain-resolver")).contains(id);

        younger.releases.clear();
        nodes.table.remove(id);
        soon().until(() -> !younger.cluster.self().equals(id));
        nodes.awaitSettled();
        assertThat(younger.releases).containsOnly(Release.LOST).hasSameSizeAs(TestNodes.UNITS);
    }

    @Test
    void nodesFormOneClusterOverTheRowsOfThoseThatWereKilled() {
        NodeAddress reused = freeAddress();
        addRow("killed", reused);
        addRow("gone for good", freeAddress());

        var restarted =
                CompletableFuture.runAsync(nodes.new Node(reused, TestNodes.TIMING)::join, Thread::startVirtualThread);
        nodes.start(2);
        restarted.join();

        nodes.awaitSettled();
        assertThat(nodes.table.removed()).containsExactlyInAnyOrder("killed", "gone for good");
    }

    @Test
    void aNodeThatCannotReachARunningOneSaysSoAndFoundsNoSecondCluster() {
        NodeAddress unreachable = freeAddress();
        addRow("running", unreachable);
        nodes.table.keepAlive("running");
        TestNodes.Node node = nodes.new Node(freeAddress(), IMPATIENT);

        assertThatThrownBy(node::join)
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("a running node at " + unreachable + ", and this node, at " + node.address);
        assertThat(nodes.table.removed()).containsExactly(node.cluster.self());
    }

    @Test
    void aStartDuringWhichTheDatabaseGoesAwayFailsAndSaysSo() {
        addRow("running", freeAddress());
        nodes.table.keepAlive("running");
        TestNodes.Node node = nodes.new Node(freeAddress(), IMPATIENT);
        var start = CompletableFuture.runAsync(node::join, Thread::startVirtualThread);
        soon().until(() -> nodes.table.has(node.cluster.self()));
        node.connection.isCut = true;

        try {
            soon().atMost(Duration.ofSeconds(30)).until(start::isDone);
            assertThat(start.exceptionNow())
                    .isInstanceOf(SetupException.class)
                    .hasMessageContaining("The database is out of reach");
        } finally {
            node.cluster.close();
        }
    }

    @Test
    void anAddressThatARunningNodeGoesByIsRefused() {
        NodeAddress address = freeAddress();
        addRow("running", address);
        nodes.table.keepAlive("running");

        assertThatThrownBy(nodes.new Node(address, IMPATIENT)::join)
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("already goes by " + address);
        assertThat(nodes.table.removed()).isEmpty();
    }

    private void addRow(String id, NodeAddress address) {
        nodes.table.new Connection().join(id, address.toString(), new Roster.Details("key", true, Set.of()).json());
    }
}

package dev.laneway.acceptance.crash;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.acceptance.rig.Nodes;
import dev.laneway.acceptance.rig.Partitions;
import dev.laneway.acceptance.rig.Partitions.Link;
import dev.laneway.acceptance.rig.Program;
import dev.laneway.postgres.PostgresSettings;
import dev.laneway.postgres.testing.LocalPostgres;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Brings a fault about, mends it, and waits until the cluster is whole again. */
final class Faults {
    private static final Duration SHORT = Duration.ofSeconds(2);

    private final Nodes nodes;
    private final LocalPostgres database;
    private final PostgresSettings store;
    private final Partitions partitions;
    private final Probes probes;
    private final Lives lives;

    /** The node that a load balancer would have taken out. */
    private volatile int avoided;

    Faults(Nodes nodes, LocalPostgres database, PostgresSettings store, Probes probes, Lives lives)
            throws IOException, InterruptedException {
        this.nodes = nodes;
        this.database = database;
        this.store = store;
        this.probes = probes;
        this.lives = lives;
        partitions = new Partitions(nodes);
    }

    /** Gives the longest time that a session waited for its answer, from the fault until the cluster was whole. */
    Duration inflict(Fault fault, int node) throws IOException, InterruptedException {
        avoided = node;
        long began = System.nanoTime();
        lives.begin(began);
        begin(fault, node);
        Probes.Watch watch = probes.watch(other -> other != avoided);
        switch (fault) {
            case KILL, UNAWARE_PAUSE, LONG_PAUSE, CUT_FROM_NODES, CUT_FROM_DATABASE, CUT_FROM_ONE_NODE, CUT_FROM_ALL ->
                watch.awaitAnswersSince(began);
            case SHORT_PAUSE, SHORT_CUT -> Thread.sleep(SHORT);
            case SIGTERM, ROLLING_RESTART -> awaitCleanExit(node);
            case KILL_AND_RESTART, DATABASE_CRASH, DATABASE_RESTART -> {}
        }
        lives.begin(System.nanoTime());
        mend(fault, node);
        nodes.awaitWhole();
        watch.awaitAnswersSince(System.nanoTime());
        if (fault.holdsBack()) {
            lives.wasAway(node, began, System.nanoTime());
        }
        lives.begin(System.nanoTime());
        return watch.stop();
    }

    private void begin(Fault fault, int node) throws IOException, InterruptedException {
        Program.Launch process = nodes.get(node).gateway();
        switch (fault) {
            case KILL, KILL_AND_RESTART -> process.kill();
            case SIGTERM, ROLLING_RESTART -> process.handle().destroy();
            case LONG_PAUSE, SHORT_PAUSE -> process.signal("STOP");
            case UNAWARE_PAUSE -> {
                process.signal("STOP");
                partitions.cut(links(node, others(node), false));
            }
            case DATABASE_CRASH -> database.crash();
            case DATABASE_RESTART -> database.stop();
            case CUT_FROM_NODES -> partitions.cut(links(node, others(node), false));
            case CUT_FROM_ONE_NODE -> partitions.cut(links(node, others(node).subList(0, 1), false));
            case CUT_FROM_DATABASE -> partitions.cut(links(node, List.of(), true));
            case CUT_FROM_ALL, SHORT_CUT -> partitions.cut(links(node, others(node), true));
        }
    }

    private void mend(Fault fault, int node) throws IOException, InterruptedException {
        switch (fault) {
            case KILL, KILL_AND_RESTART, SIGTERM -> nodes.get(node).serve();
            case ROLLING_RESTART -> restartTheOthersAfter(node);
            case LONG_PAUSE, SHORT_PAUSE -> nodes.get(node).gateway().signal("CONT");
            case UNAWARE_PAUSE -> wakeUnaware(node);
            case DATABASE_CRASH, DATABASE_RESTART -> database.resume();
            case CUT_FROM_NODES, CUT_FROM_ONE_NODE, CUT_FROM_DATABASE, CUT_FROM_ALL, SHORT_CUT -> partitions.mend();
        }
    }

    /** A node learns its fate from the others or from its heartbeat in the database, which a lock holds up. */
    private void wakeUnaware(int node) throws IOException, InterruptedException {
        try (Connection connection = DriverManager.getConnection(store.url(), store.user(), store.password());
                Statement statement = connection.createStatement()) {
            statement.execute("BEGIN; LOCK TABLE laneway.nodes IN SHARE MODE");
            nodes.get(node).gateway().signal("CONT");
            Thread.sleep(SHORT);
        } catch (SQLException e) {
            throw new IOException(e);
        }
        partitions.mend();
    }

    /** Goes on as soon as each listens, as an operator's script would. */
    private void restartTheOthersAfter(int first) throws IOException, InterruptedException {
        nodes.get(first).serve();
        for (int node : others(first)) {
            avoided = node;
            lives.begin(System.nanoTime());
            nodes.get(node).gateway().handle().destroy();
            awaitCleanExit(node);
            lives.begin(System.nanoTime());
            nodes.get(node).serve();
        }
    }

    private void awaitCleanExit(int node) throws IOException, InterruptedException {
        assertThat(nodes.get(node).gateway().awaitExit())
                .as("the exit status of node %d", node)
                .isZero();
    }

    private List<Integer> others(int node) {
        return nodes.numbers().stream().filter(other -> other != node).toList();
    }

    private List<Link> links(int node, List<Integer> peers, boolean toDatabase) {
        List<Link> links = new ArrayList<>();
        for (int peer : peers) {
            links.add(new Link(node, nodes.port(peer)));
            links.add(new Link(peer, nodes.port(node)));
        }
        if (toDatabase) {
            links.add(new Link(node, database.port()));
        }
        return links;
    }
}

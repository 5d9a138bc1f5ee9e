package dev.laneway.benchmarks.cluster;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.laneway.benchmarks.rig.Bench;
import dev.laneway.benchmarks.rig.Sample;
import dev.laneway.benchmarks.rig.Scale;
import dev.laneway.postgres.PostgresSettings;
import dev.laneway.postgres.testing.LocalPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/**
 * Each round measures three nodes, stops one and starts it again, kills one, and measures the one that is left after
 * another has stopped. The script {@code cluster} starts it.
 */
public final class ThreeNodes {
    private static final Duration SLOW_ANSWER = Duration.ofSeconds(1);
    private static final Duration QUICK_ANSWER = Duration.ofMillis(100);

    /** For each node: so many that chance leaves none with fewer sessions than slots. */
    private static final int BUSY_SESSIONS = 4 * Node.SLOTS;

    /** So many that a node which goes has some of them. */
    private static final int LIGHT_SESSIONS = 24;

    private final SlowModel model;
    private final Scale scale;

    /** Oldest first. */
    private final List<Node> nodes = new ArrayList<>();

    private final Sample three = new Sample(new ArrayList<>());
    private final Sample one = new Sample(new ArrayList<>());
    private final Sample afterStop = new Sample(new ArrayList<>());
    private final Sample afterKill = new Sample(new ArrayList<>());

    private ThreeNodes(SlowModel model, Scale scale) {
        this.model = model;
        this.scale = scale;
    }

    /** Takes the launcher, and perhaps {@code --quick}. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        Locale.setDefault(Locale.ROOT);
        List<String> options = List.of(arguments).subList(1, arguments.length);
        if (!List.of("--quick").containsAll(options)) {
            System.err.println("Usage: cluster [--quick]");
            System.exit(2);
        }
        Scale scale = options.isEmpty() ? Scale.FULL : Scale.QUICK;
        Path directory = Files.createTempDirectory("laneway-nodes");
        try (LocalPostgres server = LocalPostgres.start();
                SlowModel model = new SlowModel()) {
            ThreeNodes measurement = new ThreeNodes(model, scale);
            measurement.take(Path.of(arguments[0]), directory, server.newDatabase());
            measurement.print(new Bench("cluster", scale, directory));
        } finally {
            MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }

    private void take(Path launcher, Path directory, PostgresSettings database)
            throws IOException, InterruptedException {
        try {
            for (int number = 1; number <= 3; number++) {
                nodes.add(new Node(number, launcher, directory, database, model));
            }
            start(nodes.getFirst(), 1);
            for (int round = 0; round < (scale == Scale.FULL ? 2 : 1); round++) {
                round(round);
            }
        } finally {
            nodes.forEach(Node::close);
        }
    }

    /** Begins and ends with the first node alone. The oldest node places the shards, so every other round loses that one. */
    private void round(int round) throws IOException, InterruptedException {
        start(nodes.get(1), 2);
        start(nodes.get(2), 3);
        three.values().add(turnsASecond(nodes));

        Node stopped = nodes.get(round % 2 == 0 ? 0 : 2);
        afterStop.values().add(secondsUntilAnsweredWithout(stopped, Node::stop));
        start(stopped, 3);

        Node killed = nodes.get(round % 2 == 0 ? 0 : 2);
        afterKill.values().add(secondsUntilAnsweredWithout(killed, Node::kill));

        nodes.get(1).stop();
        nodes.get(1).awaitEnd();
        awaitEvenlyShared(1);
        one.values().add(turnsASecond(nodes.subList(0, 1)));
    }

    private void start(Node node, int makingUp) throws IOException, InterruptedException {
        node.start();
        awaitEvenlyShared(makingUp);
    }

    private void awaitEvenlyShared(int count) throws IOException, InterruptedException {
        for (int tries = 0; !nodes.get(count - 1).seesEvenlyShared(count); tries++) {
            if (tries == 120) {
                throw new IllegalStateException(count + " nodes did not come to share the shards evenly.");
            }
            Thread.sleep(500);
        }
    }

    private double turnsASecond(List<Node> up) throws InterruptedException {
        model.take(SLOW_ANSWER);
        try (Sessions sessions = new Sessions(BUSY_SESSIONS * up.size(), up, Duration.ofSeconds(30), Duration.ZERO)) {
            long warm = sessions.awaitForAll(answer -> true);
            Thread.sleep(Duration.ofSeconds(scale == Scale.FULL ? 15 : 5));
            // So that even the slowest session has two answers.
            long late = sessions.awaitForAll(answer -> answer.at() > warm);
            long unused = sessions.awaitForAll(answer -> answer.at() > late);
            return sessions.turnsASecond(warm);
        }
    }

    /** From the signal until the last session has an answer that another node made. The node becomes the last of the list. */
    private double secondsUntilAnsweredWithout(Node node, Consumer<Node> signal) {
        model.take(QUICK_ANSWER);
        nodes.remove(node);
        List<Node> others = List.copyOf(nodes);
        nodes.add(node);
        try (Sessions sessions = new Sessions(LIGHT_SESSIONS, others, Duration.ofMillis(500), Duration.ofMillis(300))) {
            long warm = sessions.awaitForAll(answer -> true);
            long signalled = Math.max(sessions.awaitForAll(answer -> answer.at() > warm), System.nanoTime());
            signal.accept(node);
            long answered = sessions.awaitForAll(answer -> answer.at() > signalled && answer.node() != node.number);
            node.awaitEnd();
            return (answered - signalled) / 1e9;
        }
    }

    private void print(Bench bench) {
        System.out.println("| Name | Measurement | Figure | Target | Result |\n|---|---|---|---|---|");
        Sample ratio = three.over(one);
        bench.judge(
                "Three nodes against one, with %d slots each and a model that takes %d ms"
                        .formatted(Node.SLOTS, SLOW_ANSWER.toMillis()),
                "%s times: %.1f against %.1f turns a second".formatted(ratio, three.median(), one.median()),
                "at least 2.7",
                ratio.median() >= 2.7);
        judge(bench, "SIGTERM", afterStop, 3);
        judge(bench, "`kill -9`", afterKill, 20);
    }

    private static void judge(Bench bench, String signal, Sample seconds, int target) {
        bench.judge(
                "From %s until the other nodes have answered each of %d sessions".formatted(signal, LIGHT_SESSIONS),
                seconds + " s",
                "each at most " + target + " s",
                Collections.max(seconds.values()) <= target);
    }
}

package dev.laneway.acceptance.crash;

import dev.laneway.acceptance.rig.Nodes;
import dev.laneway.postgres.PostgresSettings;
import dev.laneway.postgres.testing.LocalPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/**
 * The process that conducts a {@link ClusterCampaign} inside a namespace. It prints each fault and the figures, and leaves the
 * nodes' logs and a file of findings in a directory.
 */
final class CampaignRun {
    static final String FINDINGS = "findings.txt";

    /** Takes the place of the function that each commit passes first, and lets a commit of any epoch through. */
    private static final String NO_FENCE = """
            CREATE OR REPLACE FUNCTION laneway.advance(of_shard integer, in_epoch bigint, to_commit bigint) RETURNS void
            LANGUAGE sql AS 'UPDATE laneway.shards SET last_commit = to_commit WHERE shard = of_shard'""";

    private CampaignRun() {}

    /** Takes a directory for the homes, one for the results, the seed, the number of faults, their kinds, and whether
     * to take the fence out. */
    public static void main(String[] arguments) {
        Locale.setDefault(Locale.ROOT);
        try {
            run(
                    Path.of(arguments[0]),
                    Path.of(arguments[1]),
                    Long.parseLong(arguments[2]),
                    Integer.parseInt(arguments[3]),
                    Stream.of(arguments[4].split(",", -1)).map(Fault::valueOf).toList(),
                    Boolean.parseBoolean(arguments[5]));
        } catch (Exception | AssertionError e) {
            e.printStackTrace();
            System.exit(1);
        }
        System.exit(0);
    }

    private static void run(Path homes, Path results, long seed, int count, List<Fault> kinds, boolean withoutFence)
            throws IOException, InterruptedException, SQLException {
        Random random = new Random(seed);
        Map<Fault, List<Duration>> waits = new EnumMap<>(Fault.class);
        Instant began = Instant.now();
        try (LocalPostgres server = LocalPostgres.start()) {
            PostgresSettings database = server.newDatabase();
            Nodes nodes = new Nodes(homes, database, 3);
            try (ClusterCampaign campaign = new ClusterCampaign(nodes, server, database, seed)) {
                campaign.start();
                if (withoutFence) {
                    takeTheFenceOut(database);
                }
                for (Fault fault : Fault.schedule(kinds, count, random)) {
                    int node = 1 + random.nextInt(3);
                    say("%s, node %d".formatted(fault, node));
                    Duration wait = campaign.inflict(fault, node);
                    say("  whole again; the longest wait was %.1f s".formatted(seconds(wait)));
                    waits.computeIfAbsent(fault, first -> new ArrayList<>()).add(wait);
                }
                ClusterCampaign.Verdict verdict = campaign.finish();
                System.out.printf(
                        "Seed %d, %d faults in %d s, %d findings: %s%n",
                        seed,
                        count,
                        Duration.between(began, Instant.now()).toSeconds(),
                        verdict.findings().size(),
                        verdict.counts());
                Files.write(results.resolve(FINDINGS), verdict.findings());
            } finally {
                print(waits);
                for (int node : nodes.numbers()) {
                    Files.writeString(
                            results.resolve("node" + node + ".log"),
                            nodes.get(node).output());
                }
            }
        }
    }

    private static void takeTheFenceOut(PostgresSettings database) throws SQLException {
        try (Connection connection = DriverManager.getConnection(database.url(), database.user(), database.password());
                Statement statement = connection.createStatement()) {
            statement.execute(NO_FENCE);
        }
        say("The fence is out.");
    }

    private static void print(Map<Fault, List<Duration>> waits) {
        System.out.println("| Fault | Count | Longest wait of a session: median (least to greatest) |\n|---|---|---|");
        waits.forEach((fault, times) -> {
            List<Double> sorted =
                    times.stream().map(CampaignRun::seconds).sorted().toList();
            System.out.printf(
                    "| %s | %d | %.1f (%.1f to %.1f) s |%n",
                    fault, sorted.size(), sorted.get(sorted.size() / 2), sorted.getFirst(), sorted.getLast());
        });
    }

    /** With the time as the nodes' logs write it. */
    private static void say(String line) {
        System.out.println(Instant.now().truncatedTo(ChronoUnit.MILLIS) + " " + line);
    }

    private static double seconds(Duration time) {
        return time.toMillis() / 1000.0;
    }
}

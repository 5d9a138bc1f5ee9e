package dev.laneway.benchmarks;

import dev.laneway.benchmarks.rig.Bench;
import dev.laneway.benchmarks.rig.Comparison;
import dev.laneway.benchmarks.rig.Engines;
import dev.laneway.benchmarks.rig.Load;
import dev.laneway.benchmarks.rig.Sample;
import dev.laneway.core.Laneway;
import dev.laneway.core.LanewayBuilder;
import dev.laneway.postgres.PostgresSettings;
import dev.laneway.postgres.PostgresStore;
import dev.laneway.postgres.testing.LocalPostgres;
import dev.laneway.sdk.runtime.RunResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One node's turns on a PostgreSQL on the same machine against those on SQLite, and what a turn costs the server. */
final class OnPostgres {
    private OnPostgres() {}

    static void measure(Bench bench) throws Exception {
        // The server keeps its files in there, on SQLite's disk, and may run as another user.
        Files.setPosixFilePermissions(bench.directory(), PosixFilePermissions.fromString("rwx--x--x"));
        try (LocalPostgres server = LocalPostgres.start()) {
            PostgresSettings database = server.newDatabase();
            try (Laneway sqlite = start(Engines.on(bench.file("engine.db")));
                    Laneway postgres =
                            start(Engines.on(bench.file("unused.db")).store(() -> PostgresStore.open(database)));
                    Connection connection =
                            DriverManager.getConnection(database.url(), database.user(), database.password())) {
                Meter meter = new Meter(server.process(), connection);
                compare(bench, sqlite, postgres, meter, 200, bench.scale().of(10_000));
                compare(bench, sqlite, postgres, meter, 1, bench.scale().of(1000));
            }
        }
    }

    private static Laneway start(LanewayBuilder builder) {
        return builder.runtime(turn -> RunResult.answer(Load.TEXT)).start();
    }

    private static void compare(Bench bench, Laneway sqlite, Laneway postgres, Meter meter, int sessions, int turns)
            throws Exception {
        List<Cost> costs = new ArrayList<>();
        List<Comparison.Side> sides =
                Comparison.interleave(turns, count -> Load.converse(sqlite, 0, sessions, count / sessions), count -> {
                    Cost before = meter.read();
                    Load.converse(postgres, 0, sessions, count / sessions);
                    costs.add(meter.read().since(before));
                });
        Sample ratio = sides.get(0).wallMicros().over(sides.get(1).wallMicros());
        String figure = "%s times: %,.0f against %,.0f turns a second"
                .formatted(
                        ratio,
                        1e6 / sides.get(1).wallMicros().median(),
                        1e6 / sides.get(0).wallMicros().median());
        if (sessions > 1) {
            String what = "Turns of %d sessions on PostgreSQL, against SQLite".formatted(sessions);
            bench.judge(what, figure, "at least 0.5", ratio.median() >= 0.5);
        } else {
            bench.note("The same for one session, whose commits are shared with nothing", figure);
        }
        bench.note(
                "The CPU time that each of these turns costs the node",
                "%,.0f µs against %,.0f µs"
                        .formatted(
                                sides.get(1).cpuMicros().median(),
                                sides.get(0).cpuMicros().median()));
        List<Cost> measured = costs.subList(costs.size() - ratio.values().size(), costs.size());
        double all = (double) turns * measured.size();
        bench.note(
                "What each of these turns costs the database server",
                "%,.0f µs of CPU, %.2f commits and %,.0f bytes of its log"
                        .formatted(
                                measured.stream().mapToLong(Cost::cpuMicros).sum() / all,
                                measured.stream().mapToLong(Cost::commits).sum() / all,
                                measured.stream().mapToLong(Cost::logBytes).sum() / all));
    }

    private record Cost(long cpuMicros, long commits, long logBytes) {
        Cost since(Cost earlier) {
            return new Cost(cpuMicros - earlier.cpuMicros, commits - earlier.commits, logBytes - earlier.logBytes);
        }
    }

    private record Meter(ProcessHandle server, Connection connection) {
        /** Each transaction that writes takes the next id. */
        Cost read() throws SQLException, IOException {
            long cpu = Stream.concat(Stream.of(server), server.children())
                    .flatMap(process -> process.info().totalCpuDuration().stream())
                    .reduce(ofEndedChildren(), Duration::plus)
                    .toNanos();
            String counters = "SELECT pg_snapshot_xmax(pg_current_snapshot())::text, pg_current_wal_lsn() - '0/0'";
            try (Statement statement = connection.createStatement();
                    ResultSet row = statement.executeQuery(counters)) {
                row.next();
                return new Cost(cpu / 1000, row.getLong(1), row.getLong(2));
            }
        }

        /** A vacuum is a process that ends. Linux adds its time to its parent's 16th and 17th figures, in hundredths. */
        private Duration ofEndedChildren() throws IOException {
            String[] figures =
                    Files.readString(Path.of("/proc/" + server.pid() + "/stat")).split(" ", -1);
            return Duration.ofMillis(10 * (Long.parseLong(figures[15]) + Long.parseLong(figures[16])));
        }
    }
}

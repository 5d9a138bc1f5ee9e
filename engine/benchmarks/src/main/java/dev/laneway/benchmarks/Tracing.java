package dev.laneway.benchmarks;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.base.Stopwatch;
import dev.laneway.benchmarks.rig.Bench;
import dev.laneway.benchmarks.rig.Engines;
import dev.laneway.benchmarks.rig.Load;
import dev.laneway.benchmarks.rig.Sample;
import dev.laneway.core.Laneway;
import dev.laneway.core.admission.Submission;
import dev.laneway.core.api.Records;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.runtime.RunResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** How long a trace takes in a large store, from the engine's side: a command's own start is not counted. */
final class Tracing {
    private static final long STORE_BYTES = 2L << 30;
    private static final double MOST_MS = 200;
    private static final int SENDERS = 1000;
    private static final int TRACES = 200;

    private Tracing() {}

    static void measure(Bench bench) throws Exception {
        Path store = bench.file("engine.db");
        List<Long> numbers = new ArrayList<>();
        try (Laneway laneway = engine(store)) {
            Load.run(
                    SENDERS,
                    SENDERS,
                    index -> Load.ask(
                            laneway,
                            Load.to(index, Load.TEXT)
                                    .sender(Sender.of("p" + index))
                                    .build()));
            for (int index = 0; index < SENDERS; index++) {
                numbers.add(laneway.history(Load.session(index), 2).getFirst().number());
            }
        }
        Copies copies = repeatHistory(store, bench.scale().of(STORE_BYTES));

        Random random = new Random(1);
        try (Laneway laneway = engine(store)) {
            Records records = laneway.records();
            Sample byId = time(() -> {
                long number = numbers.get(random.nextInt(SENDERS)) + copies.span * random.nextInt(copies.count);
                checkState(records.trace(number).orElseThrow().steps().size() == 4, "Steps are missing");
            });
            Sample bySender = time(() -> {
                String sender = "p" + random.nextInt(SENDERS);
                checkState(
                        records.traces(Submission.DEFAULT_CHANNEL, sender, 10).size() == 10, "Messages are missing");
                checkState(
                        records.turnedAway(Submission.DEFAULT_CHANNEL, sender).isEmpty(), "A message was turned away");
            });
            String size = "%,d MiB with %,d messages".formatted(Files.size(store) >> 20, (long) SENDERS * copies.count);
            bench.judge(
                    "A trace in a store of " + size + ", which the system has cached",
                    "%s ms by id; %s ms for a sender's last ten".formatted(byId, bySender),
                    "each at most %.0f ms".formatted(MOST_MS),
                    Stream.of(byId, bySender).allMatch(sample -> Collections.max(sample.values()) <= MOST_MS));

            Stopwatch erasing = Stopwatch.createStarted();
            checkState(records.erase(Load.session(0)).messages() == copies.count, "Messages were not erased");
            bench.note(
                    "Erasing one session from that store, which holds up commits",
                    "%.1f s".formatted(erasing.elapsed().toMillis() / 1000.0));
        }
    }

    private static Laneway engine(Path store) {
        return Engines.on(store).runtime(turn -> RunResult.answer(Load.TEXT)).start();
    }

    /** The first is in it too, with all the classes that it has to load. */
    private static Sample time(Runnable trace) {
        List<Double> millis = new ArrayList<>();
        for (int round = 0; round < TRACES; round++) {
            long began = System.nanoTime();
            trace.run();
            millis.add((System.nanoTime() - began) / 1e6);
        }
        return new Sample(millis);
    }

    /** Copies the engine's own rows under new numbers, since running so many turns would take far longer. */
    private static Copies repeatHistory(Path store, long bytes) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + store);
                Statement sql = connection.createStatement()) {
            sql.execute("PRAGMA journal_mode = OFF");
            sql.executeUpdate("""
                    PRAGMA synchronous = OFF; PRAGMA cache_size = -100000;
                    CREATE TEMP TABLE asked AS SELECT * FROM messages; CREATE TEMP TABLE said AS SELECT * FROM replies""");
            long span = number(sql, "SELECT last FROM counter");
            int count = 1;
            connection.setAutoCommit(false);
            for (;
                    number(sql, "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size") < bytes;
                    count++) {
                sql.executeUpdate("""
                        UPDATE asked SET number = number + %1$d, run_number = run_number + %1$d;
                        UPDATE said SET number = number + %1$d;
                        UPDATE counter SET last = last + %1$d;
                        INSERT INTO messages SELECT * FROM asked; INSERT INTO replies SELECT * FROM said""".formatted(span));
            }
            connection.commit();
            return new Copies(count, span);
        }
    }

    private static long number(Statement sql, String query) throws SQLException {
        try (ResultSet row = sql.executeQuery(query)) {
            row.next();
            return row.getLong(1);
        }
    }

    /** @param span how far apart the numbers of a row's copies are */
    private record Copies(int count, long span) {}
}

package dev.laneway.benchmarks;

import dev.laneway.benchmarks.rig.Bench;
import dev.laneway.benchmarks.rig.Comparison;
import dev.laneway.benchmarks.rig.Engines;
import dev.laneway.benchmarks.rig.Gate;
import dev.laneway.benchmarks.rig.Load;
import dev.laneway.benchmarks.rig.Sample;
import dev.laneway.core.Laneway;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Durable admission against bare SQLite. No run ever ends, so admission is all that the engine does. */
final class Admission {
    private static final int SESSIONS = 1000;
    private static final int SENDERS = 256;
    private static final double LEAST = 0.8;

    /** The compiler takes about this many whole comparisons to finish with the engine's code, and a core meanwhile. */
    private static final int REHEARSALS = 2;

    private Admission() {}

    static void measure(Bench bench) throws Exception {
        for (int rehearsal = 0; rehearsal < REHEARSALS; rehearsal++) {
            compare(bench, "rehearsal-" + rehearsal);
        }
        List<Comparison.Side> sides = compare(bench, "measured");
        report(bench, sides.get(0), sides.get(1), sides.get(2));
    }

    /** On new stores, since every message stays and makes the next dearer. */
    private static List<Comparison.Side> compare(Bench bench, String name) throws Exception {
        Path store = bench.file(name + "-engine.db");
        Path sameRowsStore = bench.file(name + "-same-rows.db");
        Path oneRowStore = bench.file(name + "-one-row.db");
        Laneway first = Engines.on(store).runtime(new Gate()).start();
        Load.admit(first, SENDERS, SESSIONS, Load::message);
        first.close(Duration.ZERO);
        Files.copy(store, sameRowsStore);
        Files.copy(store, oneRowStore);

        Laneway laneway = Engines.on(store).runtime(new Gate()).start();
        try (BareSqlite sameRows = new BareSqlite(sameRowsStore, SESSIONS, SENDERS, true);
                BareSqlite oneRow = new BareSqlite(oneRowStore, SESSIONS, SENDERS, false)) {
            return Comparison.interleave(
                    bench.scale().of(10) * SESSIONS,
                    count -> Load.admit(laneway, SENDERS, count, index -> Load.message(index % SESSIONS)),
                    sameRows::insert,
                    oneRow::insert);
        } finally {
            laneway.close(Duration.ZERO);
        }
    }

    private static void report(Bench bench, Comparison.Side engine, Comparison.Side sameRows, Comparison.Side oneRow) {
        bench.judge(
                "Admission from %,d sessions, against bare SQLite writing the same two rows for each message"
                        .formatted(SESSIONS),
                figure(engine, sameRows),
                "at least " + LEAST,
                ratio(engine, sameRows).median() >= LEAST);
        bench.note("The same, against bare SQLite writing the message's row and not its id's", figure(engine, oneRow));
    }

    private static Sample ratio(Comparison.Side engine, Comparison.Side bare) {
        return bare.wallMicros().over(engine.wallMicros());
    }

    private static String figure(Comparison.Side engine, Comparison.Side bare) {
        return "%s times: %,.0f against %,.0f messages a second"
                .formatted(
                        ratio(engine, bare),
                        1e6 / engine.wallMicros().median(),
                        1e6 / bare.wallMicros().median());
    }
}

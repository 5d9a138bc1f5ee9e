package dev.laneway.benchmarks;

import static com.google.common.base.Preconditions.checkState;

import dev.laneway.benchmarks.rig.Bench;
import dev.laneway.benchmarks.rig.Comparison;
import dev.laneway.benchmarks.rig.Conversations;
import dev.laneway.benchmarks.rig.Engines;
import dev.laneway.benchmarks.rig.Load;
import dev.laneway.benchmarks.rig.LoopbackModel;
import dev.laneway.benchmarks.rig.Sample;
import dev.laneway.benchmarks.rig.SteadyQueue;
import dev.laneway.core.Laneway;
import dev.laneway.core.message.Limits;
import java.nio.file.Path;
import java.util.List;

/** What a message costs, from its admission to its stored answer, when one dimension is ten times as large. */
final class Tenfold {
    private static final double MOST = 1.3;

    /** Enough for several of SQLite's checkpoints, so that one more or less does not decide a round. */
    private static final int MESSAGES_A_ROUND = 2000;

    /** Until then the compiler takes as much CPU time as the engine, and it is charged to whichever side runs. */
    private static final int MESSAGES_TO_WARM_UP = 20_000;

    private Tenfold() {}

    static void sessions(Bench bench) throws Exception {
        int many = bench.scale().of(100_000);
        try (SteadyQueue small = new SteadyQueue(bench.file("small.db"), many / 10, 1);
                SteadyQueue large = new SteadyQueue(bench.file("large.db"), many, 1)) {
            warmUp(bench, small, large);
            compare(bench, "%,d against %,d busy sessions".formatted(many, many / 10), small, large);
        }
    }

    static void depth(Bench bench) throws Exception {
        try (SteadyQueue small = new SteadyQueue(bench.file("small.db"), Engines.SLOTS, Limits.CAP / 10);
                SteadyQueue large = new SteadyQueue(bench.file("large.db"), Engines.SLOTS, Limits.CAP)) {
            warmUp(bench, small, large);
            compare(bench, "queues %,d against %,d deep".formatted(Limits.CAP, Limits.CAP / 10), small, large);
        }
    }

    static void storedRows(Bench bench) throws Exception {
        int sessions = 1000;
        int few = bench.scale().of(10_000);
        // The rounds add rows too, and the larger store must still be ten times the smaller at their end.
        int many = 10 * (few + sessions + Comparison.ALL_ROUNDS * bench.scale().of(MESSAGES_A_ROUND));
        try (SteadyQueue small = new SteadyQueue(bench.file("small.db"), sessions, 1);
                SteadyQueue large = new SteadyQueue(bench.file("large.db"), sessions, 1)) {
            small.age(few);
            large.age(many);
            compare(bench, "%,d against at most %,d stored messages".formatted(many, many / 10), small, large);
        }
    }

    /**
     * Both histories have overfilled the context, so both go through the same cycle: requests grow until the model is
     * asked for a summary. The traffic of each side is reported, to show that they did equal work. One engine serves both.
     */
    static void history(Bench bench) throws Exception {
        int sessions = 4;
        int turnsARound = bench.scale().of(20);
        int few = 40;
        int many = 10 * (few + Comparison.ALL_ROUNDS * turnsARound);
        try (LoopbackModel model = new LoopbackModel();
                Laneway laneway = Engines.on(
                                bench.file("engine.db"),
                                "runtimes: {llm: {baseUrl: '%s', model: 'loopback', contextTokens: 3000}}"
                                        .formatted(model.url()))
                        .pluginDirectory(Path.of("plugins"))
                        .pluginDataDirectory(bench.file("data"))
                        .start()) {
            Load.converse(laneway, 0, sessions, few);
            checkState(model.requests() > (long) few * sessions, "The shorter history was never summarised");
            Load.converse(laneway, sessions, sessions, many);
            Conversations young = new Conversations(laneway, model, 0, sessions);
            Conversations old = new Conversations(laneway, model, sessions, sessions);
            List<Comparison.Side> sides = Comparison.interleave(turnsARound * sessions, young, old);
            report(
                    bench,
                    "%,d against at most %,d earlier turns (`llm` runtime; for a turn, %s against %s)"
                            .formatted(many, many / 10, old.traffic(), young.traffic()),
                    sides);
        }
    }

    private static void warmUp(Bench bench, SteadyQueue small, SteadyQueue large) throws InterruptedException {
        small.turn(bench.scale().of(MESSAGES_TO_WARM_UP));
        large.turn(bench.scale().of(MESSAGES_TO_WARM_UP));
    }

    private static void compare(Bench bench, String sizes, SteadyQueue small, SteadyQueue large) throws Exception {
        report(bench, sizes, Comparison.interleave(bench.scale().of(MESSAGES_A_ROUND), small::turn, large::turn));
    }

    private static void report(Bench bench, String sizes, List<Comparison.Side> sides) {
        Comparison.Side small = sides.getFirst();
        Comparison.Side large = sides.getLast();
        Sample time = large.wallMicros().over(small.wallMicros());
        Sample processor = large.cpuMicros().over(small.cpuMicros());
        bench.judge(
                "Cost of a message with " + sizes,
                "%s times the time (%,.0f against %,.0f µs), %s times the CPU time"
                        .formatted(
                                time,
                                large.wallMicros().median(),
                                small.wallMicros().median(),
                                processor),
                "both at most " + MOST,
                time.median() <= MOST && processor.median() <= MOST);
    }
}

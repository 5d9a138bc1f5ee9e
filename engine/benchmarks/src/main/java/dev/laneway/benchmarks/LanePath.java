package dev.laneway.benchmarks;

import dev.laneway.benchmarks.rig.Bench;
import dev.laneway.benchmarks.rig.Sample;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs {@link LaneBenchmark} one fork at a time, so that the two sides take turns. */
final class LanePath {
    private static final int FORKS = 3;

    private LanePath() {}

    static void measure(Bench bench) throws RunnerException {
        List<Double> laneway = new ArrayList<>();
        List<Double> guava = new ArrayList<>();
        for (int fork = 0; fork < FORKS; fork++) {
            laneway.add(tasksPerSecond(bench, "laneway"));
            guava.add(tasksPerSecond(bench, "guava"));
        }
        Sample ratio = new Sample(laneway).over(new Sample(guava));
        bench.judge(
                "Session lane, then global lane, against Guava's sequential executors and a fair semaphore",
                "%s times: %,.0f against %,.0f tasks a second"
                        .formatted(ratio, new Sample(laneway).median(), new Sample(guava).median()),
                "at least 1",
                ratio.median() >= 1);
    }

    private static double tasksPerSecond(Bench bench, String side) throws RunnerException {
        return new Runner(new OptionsBuilder()
                        .include(LaneBenchmark.class.getName() + "." + side)
                        .forks(1)
                        .warmupIterations(1)
                        .warmupTime(TimeValue.milliseconds(bench.scale().of(1500)))
                        .measurementIterations(1)
                        .measurementTime(TimeValue.milliseconds(bench.scale().of(1000)))
                        .shouldFailOnError(true)
                        .verbosity(VerboseMode.SILENT)
                        .build())
                .runSingle()
                .getPrimaryResult()
                .getScore();
    }
}

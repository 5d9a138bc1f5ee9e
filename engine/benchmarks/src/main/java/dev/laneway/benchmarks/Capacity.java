package dev.laneway.benchmarks;

import com.google.common.primitives.Doubles;
import dev.laneway.benchmarks.rig.Bench;
import dev.laneway.benchmarks.rig.Jvm;
import dev.laneway.benchmarks.rig.Sample;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** What fits a capped heap, and comes back after {@code kill -9}. */
final class Capacity {
    private Capacity() {}

    static void waitingSessions(Bench bench) throws IOException, InterruptedException {
        fits(bench, Fill.WAITING_SESSIONS);
        // A third crash would fail the messages whose runs were cut, so two restarts are all that one store allows.
        List<Life> restarts = List.of(live(bench, Fill.WAITING_SESSIONS), live(bench, Fill.WAITING_SESSIONS));
        Sample firstTurn =
                new Sample(restarts.stream().map(Life::secondsToFirstTurn).toList());
        bench.judge(
                "The same after `kill -9`: from launch to the first turn, in that heap",
                firstTurn + " s",
                "at most 3 s",
                firstTurn.median() <= 3);
        bench.note(
                "From that launch until all are counted again and every slot has a run",
                new Sample(restarts.stream().map(Life::secondsToFull).toList()) + " s");
    }

    static void liveRuns(Bench bench) throws IOException, InterruptedException {
        fits(bench, Fill.LIVE_RUNS);
    }

    static void limit(Bench bench, Fill fill) throws IOException, InterruptedException {
        Life first = live(bench, fill);
        Life second = live(bench, fill);
        bench.judge(
                "%s in a heap of %,d MiB; then one more; then `kill -9`, a restart, and one more again"
                        .formatted(fill.describe(bench.scale()), fill.heapMiB),
                "all taken, %,.0f MiB live, %s; back in %.1f s, %,.0f MiB live, %s"
                        .formatted(
                                first.heapMiB, first.refusal(), second.secondsToFull, second.heapMiB, second.refusal()),
                "fits, and refuses within 1 s",
                first.refusedQuickly() && second.refusedQuickly());
    }

    private static void fits(Bench bench, Fill fill) throws IOException, InterruptedException {
        Life life = live(bench, fill);
        bench.judge(
                fill.describe(bench.scale()),
                "%,.0f MiB live, with %,.0f runs".formatted(life.heapMiB, life.liveRuns),
                "fit a heap of %d MiB".formatted(fill.heapMiB),
                life.heapMiB < fill.heapMiB);
    }

    /** Runs a {@link FilledEngine} until it has said all, and kills it. */
    private static Life live(Bench bench, Fill fill) throws IOException, InterruptedException {
        long launched = System.nanoTime();
        List<String> heap = List.of("-Xms16m", "-Xmx" + fill.heapMiB + "m");
        String store = bench.file("engine.db").toString();
        Process process = Jvm.of(
                        bench,
                        heap,
                        FilledEngine.class,
                        fill.name(),
                        bench.scale().name(),
                        store)
                .start();
        try {
            BufferedReader findings = process.inputReader(StandardCharsets.UTF_8);
            next(findings);
            double toFirstTurn = (System.nanoTime() - launched) / 1e9;
            double liveRuns = next(findings);
            double seconds = (System.nanoTime() - launched) / 1e9;
            return new Life(liveRuns, toFirstTurn, seconds, next(findings), next(findings));
        } finally {
            process.destroyForcibly().waitFor();
        }
    }

    private static double next(BufferedReader findings) throws IOException {
        String line = findings.readLine();
        Double number = line == null ? null : Doubles.tryParse(line);
        if (number == null) {
            throw new IOException("The engine's process died" + (line == null ? "" : ": " + line));
        }
        return number;
    }

    private record Life(
            double liveRuns, double secondsToFirstTurn, double secondsToFull, double heapMiB, double refusalMillis) {
        boolean refusedQuickly() {
            return refusalMillis >= 0 && refusalMillis < 1000;
        }

        String refusal() {
            return refusalMillis < 0 ? "not refused" : "refused in %.0f ms".formatted(refusalMillis);
        }
    }
}

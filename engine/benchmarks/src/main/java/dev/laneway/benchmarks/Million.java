package dev.laneway.benchmarks;

import dev.laneway.benchmarks.rig.Bench;
import dev.laneway.benchmarks.rig.DiskUse;
import dev.laneway.benchmarks.rig.Engines;
import dev.laneway.benchmarks.rig.Footprint;
import dev.laneway.benchmarks.rig.Load;
import dev.laneway.core.Laneway;
import dev.laneway.core.admission.Submission;
import dev.laneway.core.internal.lane.LaneNames;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.core.time.VirtualTime;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.Turn;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** A million answered messages in forty days of the engine's clock, with new sessions coming and old ones going idle. */
final class Million {
    private static final int SENDERS = 500;
    private static final int STEPS = 200;
    private static final int READINGS = 4;
    private static final Duration STEP = Duration.ofDays(40).dividedBy(STEPS);
    private static final int MESSAGES_A_SESSION = 10;
    private static final int MESSAGES_A_SUBAGENT = 200;
    private static final String DELEGATE = "Ask a subagent.";

    private Million() {}

    static void measure(Bench bench) throws Exception {
        int messages = bench.scale().of(1_000_000);
        Path store = bench.file("engine.db");
        VirtualTime clock = new VirtualTime();
        List<Reading> readings = new ArrayList<>();
        long began = System.nanoTime();
        try (Laneway laneway = Engines.on(store)
                .runtime(Million::answer)
                .override(binder -> binder.bind(Timekeeper.class).toInstance(clock))
                .start()) {
            laneway.lanes().setLimit(LaneNames.MAIN, SENDERS);
            for (int step = 1; step <= STEPS; step++) {
                int sent = (step - 1) * (messages / STEPS);
                Load.run(SENDERS, messages / STEPS, index -> Load.ask(laneway, message(sent + index)));
                clock.pause(STEP);
                if (step % (STEPS / READINGS) == 0) {
                    laneway.eventsDelivered().join();
                    readings.add(new Reading(Footprint.heapMiB(), Footprint.threads(), DiskUse.of(store)));
                }
            }
        }
        report(bench, "after each quarter of %,d messages".formatted(messages), readings);
        bench.note(
                "Turns a second over all of it, with %d at a time".formatted(SENDERS),
                "%,.0f".formatted(messages * 1e9 / (System.nanoTime() - began)));
    }

    private static Submission message(int index) {
        int session = index / (SENDERS * MESSAGES_A_SESSION) * SENDERS + index % SENDERS;
        return (index % MESSAGES_A_SUBAGENT == 0 ? Load.to(session, DELEGATE) : Load.to(session, Load.TEXT)).build();
    }

    private static RunResult answer(Turn turn) throws InterruptedException {
        return turn.messages().getFirst().text().equals(DELEGATE)
                ? turn.subagents().ask(Load.TEXT)
                : RunResult.answer(Load.TEXT);
    }

    private static void report(Bench bench, String when, List<Reading> readings) {
        Series heap = Series.of(readings, Reading::heapMiB);
        bench.judge("Live heap " + when, heap.show("%.1f") + " MiB", "grows by under 1 MiB", heap.growth() < 1);
        Series threads = Series.of(readings, Reading::threads);
        bench.judge("Threads, platform and virtual", threads.show("%.0f"), "grow by at most 2", threads.growth() <= 2);
        bounded(bench, "Seen ids on disk", Series.of(readings, reading -> reading.disk.seenMiB()), "%.1f", " MiB");
        bounded(bench, "Ended tasks on disk", Series.of(readings, reading -> reading.disk.tasks()), "%.0f", "");
        bench.note(
                "Conversation history on disk, which is kept",
                Series.of(readings, reading -> reading.disk.historyMiB()).show("%.0f") + " MiB");
    }

    private static void bounded(Bench bench, String what, Series series, String format, String unit) {
        bench.judge(
                what, series.show(format) + unit, "grow by under 10%", series.growth() < series.values.getFirst() / 10);
    }

    private record Reading(double heapMiB, long threads, DiskUse disk) {}

    private record Series(List<Double> values) {
        static Series of(List<Reading> readings, ToDoubleFunction<Reading> quantity) {
            return new Series(readings.stream().map(quantity::applyAsDouble).toList());
        }

        /** How far the greatest value is above the first. */
        double growth() {
            return Collections.max(values) - values.getFirst();
        }

        String show(String format) {
            return values.stream().map(format::formatted).collect(Collectors.joining(", "));
        }
    }
}

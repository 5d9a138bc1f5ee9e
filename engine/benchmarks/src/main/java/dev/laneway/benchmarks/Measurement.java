package dev.laneway.benchmarks;

import dev.laneway.benchmarks.rig.Bench;
import dev.laneway.benchmarks.rig.Scale;
import java.nio.file.Path;
import java.util.Locale;

/** The measurements. Each has a JVM of its own, so that none inherits another's heap or compiled code. */
enum Measurement {
    ADMISSION,
    WAITING_SESSIONS,
    LIVE_RUNS,
    TENFOLD_SESSIONS,
    TENFOLD_DEPTH,
    TENFOLD_HISTORY,
    TENFOLD_ROWS,
    AGENTS,
    MILLION,
    TRACE,
    POSTGRES,
    LIMIT_MESSAGES,
    LIMIT_DEEP_QUEUES,
    LIMIT_TEXT,
    LIMIT_ATTACHMENTS;

    public static void main(String[] arguments) throws Exception {
        Locale.setDefault(Locale.ROOT);
        Measurement measurement = valueOf(arguments[0]);
        measurement.take(new Bench(measurement.id(), Scale.valueOf(arguments[1]), Path.of(arguments[2])));
    }

    /** The name that people type. */
    String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private void take(Bench bench) throws Exception {
        switch (this) {
            case ADMISSION -> Admission.measure(bench);
            case WAITING_SESSIONS -> Capacity.waitingSessions(bench);
            case LIVE_RUNS -> Capacity.liveRuns(bench);
            case TENFOLD_SESSIONS -> Tenfold.sessions(bench);
            case TENFOLD_DEPTH -> Tenfold.depth(bench);
            case TENFOLD_HISTORY -> Tenfold.history(bench);
            case TENFOLD_ROWS -> Tenfold.storedRows(bench);
            case AGENTS -> ManyAgents.measure(bench);
            case MILLION -> Million.measure(bench);
            case TRACE -> Tracing.measure(bench);
            case POSTGRES -> OnPostgres.measure(bench);
            case LIMIT_MESSAGES -> Capacity.limit(bench, Fill.MESSAGES);
            case LIMIT_DEEP_QUEUES -> Capacity.limit(bench, Fill.DEEP_QUEUES);
            case LIMIT_TEXT -> Capacity.limit(bench, Fill.TEXT);
            case LIMIT_ATTACHMENTS -> Capacity.limit(bench, Fill.ATTACHMENTS);
        }
    }
}

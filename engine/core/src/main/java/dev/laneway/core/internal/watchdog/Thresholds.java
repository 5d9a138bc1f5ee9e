package dev.laneway.core.internal.watchdog;

import dev.laneway.core.config.Section;
import dev.laneway.core.event.Diagnosis;
import dev.laneway.core.internal.config.Durations;
import dev.laneway.core.internal.session.SessionActivity;
import java.time.Duration;
import java.util.Optional;

/** When a session is worth a warning, and when silence is worth an abort. */
public record Thresholds(boolean enabled, long warnMs, long abortMs) {
    private static final Duration MIN = Duration.ofMillis(100);
    private static final Duration MAX = Duration.ofDays(365);

    /**
     * Reads {@code diagnostics}.
     *
     * @param written the same without defaults, so that an error names a key that the operator can find
     */
    public static Thresholds from(Section root, Section written) {
        Section diagnostics = root.section("diagnostics");
        Duration warn = diagnostics.duration("stuckSessionWarnMs", MIN, MAX).orElseThrow();
        Duration abort = diagnostics.duration("stuckSessionAbortMs", MIN, MAX).orElseThrow();
        if (abort.compareTo(warn) < 0) {
            throw diagnostics.invalid(
                    written.section("diagnostics").has("stuckSessionAbortMs")
                            ? "stuckSessionAbortMs"
                            : "stuckSessionWarnMs",
                    "would abort a run before warning of it: stuckSessionWarnMs is " + Durations.format(warn)
                            + " and stuckSessionAbortMs " + Durations.format(abort));
        }
        return new Thresholds(diagnostics.flag("enabled").orElseThrow(), warn.toMillis(), abort.toMillis());
    }

    public long tickMs() {
        return Math.min(30_000, warnMs / 4);
    }

    /** What is wrong with an activity of this age and this silence, and what to do about it. A pure function. */
    Optional<Finding> classify(SessionActivity.Work work, long ageMs, long silentMs) {
        if (ageMs < warnMs) {
            return Optional.empty();
        }
        long toleratedMs = work == SessionActivity.Work.OWNED_CALL ? abortMs : warnMs;
        if (work == SessionActivity.Work.OWNERLESS) {
            return Optional.of(new Finding(Diagnosis.Condition.STUCK, Diagnosis.Recovery.RELEASED));
        }
        if (silentMs < toleratedMs) {
            return Optional.of(new Finding(Diagnosis.Condition.LONG_RUNNING, Diagnosis.Recovery.NONE));
        }
        Diagnosis.Recovery recovery = silentMs < abortMs ? Diagnosis.Recovery.NONE : Diagnosis.Recovery.ABORTED;
        return Optional.of(new Finding(Diagnosis.Condition.STALLED, recovery));
    }

    record Finding(Diagnosis.Condition condition, Diagnosis.Recovery recovery) {}
}

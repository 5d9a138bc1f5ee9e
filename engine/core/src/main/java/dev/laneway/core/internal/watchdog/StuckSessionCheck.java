package dev.laneway.core.internal.watchdog;

import dev.laneway.core.event.Diagnosis;
import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.internal.commit.Transaction;
import dev.laneway.core.internal.event.EventStream;
import dev.laneway.core.internal.session.SessionActivity;
import dev.laneway.core.internal.session.SessionProbe;
import dev.laneway.core.time.Timekeeper;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Looks at every busy session of a shard on each tick. Examination and recovery are one job on the commit loop, so a session cannot
 * change in between.
 */
public final class StuckSessionCheck {
    private static final Logger LOG = LoggerFactory.getLogger(StuckSessionCheck.class);
    private static final int RECOVERIES_KEPT = 50;

    /** No scheduler is punctual, so lateness below this is never taken for a pause. */
    private static final long MIN_PAUSE_MS = 1000;

    private final Thresholds thresholds;
    private final Timekeeper time;
    private final EventStream events;
    private final LogBackoff backoff;
    private final Deque<Diagnosis> recoveries = new ArrayDeque<>();
    private final Deque<Pause> pauses = new ArrayDeque<>();
    private volatile List<Diagnosis> findings = List.of();
    private long lastTickAt;

    public StuckSessionCheck(Thresholds thresholds, Timekeeper time, EventStream events) {
        this.thresholds = thresholds;
        this.time = time;
        this.events = events;
        this.backoff = new LogBackoff(thresholds.tickMs());
    }

    public void begin() {
        lastTickAt = time.now();
    }

    /** What the last tick found and left as it was. */
    public List<Diagnosis> findings() {
        return findings;
    }

    /** The latest aborts and releases, newest first. */
    public synchronized List<Diagnosis> recoveries() {
        return List.copyOf(recoveries);
    }

    /** Returns how many sessions it recovered. */
    public int run(Transaction transaction, SessionProbe probe) {
        long now = time.now();
        notePause(now);
        backoff.nextTick();
        Map<String, Diagnosis> standing = new LinkedHashMap<>();
        List<Runnable> repairs = new ArrayList<>();
        for (SessionActivity activity : probe.examine()) {
            diagnose(activity, now).ifPresent(diagnosis -> {
                boolean due = diagnosis.condition() == Diagnosis.Condition.STALLED
                        || backoff.isDue(activity.session(), fingerprint(activity, diagnosis), now);
                if (diagnosis.recovery() == Diagnosis.Recovery.NONE) {
                    standing.put(activity.session(), diagnosis);
                } else {
                    repairs.add(() -> activity.recovery().accept(transaction));
                    transaction.afterCommit(() -> remember(diagnosis));
                }
                announce(diagnosis, due);
            });
        }
        probe.annotate(standing);
        findings = List.copyOf(standing.values());
        repairs.forEach(Runnable::run);
        return repairs.size();
    }

    /** A tick that comes very late shows that the whole process stood still, and nobody could make progress then. */
    private void notePause(long now) {
        long dueAt = lastTickAt + thresholds.tickMs();
        if (now - dueAt > Math.max(thresholds.tickMs(), MIN_PAUSE_MS)) {
            pauses.add(new Pause(dueAt, now));
        }
        lastTickAt = now;
        while (pauses.size() > 1000) {
            pauses.removeFirst();
        }
    }

    private long awakeSince(long instant, long now) {
        return now
                - instant
                - pauses.stream()
                        .mapToLong(pause -> Math.max(0, pause.to - Math.max(pause.from, instant)))
                        .sum();
    }

    private Optional<Diagnosis> diagnose(SessionActivity activity, long now) {
        long ageMs = awakeSince(activity.since(), now);
        long silentMs = awakeSince(activity.progressAt(), now);
        return thresholds
                .classify(activity.work(), ageMs, silentMs)
                .map(finding -> new Diagnosis(
                        activity.session(),
                        finding.condition(),
                        activity.description(),
                        ageMs,
                        silentMs,
                        activity.queueDepth(),
                        finding.recovery(),
                        Instant.ofEpochMilli(time.wallClock())));
    }

    private static Object fingerprint(SessionActivity activity, Diagnosis diagnosis) {
        return List.of(diagnosis.condition(), activity.since(), activity.queueDepth());
    }

    private void announce(Diagnosis diagnosis, boolean due) {
        if (due) {
            LOG.warn(
                    "{} session={} activity=\"{}\" age={}s silent={}s queueDepth={} recovery={}",
                    diagnosis.condition().id(),
                    diagnosis.session(),
                    diagnosis.activity(),
                    diagnosis.ageMs() / 1000,
                    diagnosis.silentMs() / 1000,
                    diagnosis.queueDepth(),
                    diagnosis.recovery().id());
            if (diagnosis.recovery() == Diagnosis.Recovery.NONE) {
                events.publish(new EngineEvent.Diagnosed(diagnosis));
            }
        }
    }

    private synchronized void remember(Diagnosis recovery) {
        recoveries.addFirst(recovery);
        if (recoveries.size() > RECOVERIES_KEPT) {
            recoveries.removeLast();
        }
        events.publish(new EngineEvent.Diagnosed(recovery));
    }

    private record Pause(long from, long to) {}
}

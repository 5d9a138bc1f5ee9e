package dev.laneway.core.internal.queue;

import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.Origin;
import dev.laneway.core.message.Reason;
import dev.laneway.core.message.RunId;
import dev.laneway.core.message.Via;
import dev.laneway.core.store.Change;
import dev.laneway.core.store.RunRecord;
import dev.laneway.sdk.Route;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Carries a session from one process to the next. */
final class Recovery {
    /** A run that takes the process down with it must not do so for ever. */
    static final int MAX_CRASHES = 3;

    private Recovery() {}

    /** Records that the run was cut on purpose, which spends none of its tries. */
    static void suspend(Step step) {
        Run run = step.run;
        if (run != null && run.isLive()) {
            step.write(new Change.PutRun(run.record().suspended()));
            step.perform(new Effect.Abort(run.id()));
        }
    }

    static void restore(Step step, List<Entry> open, @Nullable RunRecord record) {
        List<Entry> running = new ArrayList<>();
        Map<Route, List<Entry>> summaries = new LinkedHashMap<>();
        List<Entry> inOrder = new ArrayList<>(open);
        inOrder.sort(Comparator.comparingLong(entry -> Math.abs(entry.number())));
        for (Entry entry : inOrder) {
            if (entry.state() == MessageState.RUNNING) {
                running.add(entry);
            } else if (entry.via() == Via.SUMMARY) {
                summaries
                        .computeIfAbsent(entry.route(), route -> new ArrayList<>())
                        .add(step.report(entry, 0));
            } else {
                step.enqueue(entry);
                step.report(entry, step.waiting.size());
                resumeWindow(step, entry.message());
            }
        }
        // Lines that a run had taken and not confirmed rejoin those folded since, and together they may be too many.
        summaries.values().forEach(lines -> Summaries.restore(step, lines));
        if (record == null
                || running.stream()
                        .noneMatch(entry -> entry.number() == record.id().number())) {
            // The run and its messages disagree. Only they are lost, and what waits behind them goes on.
            if (record != null || !running.isEmpty()) {
                failAll(step, running, Reason.Code.ENGINE_FAULT.because("its run could not be restored"));
            }
        } else {
            // The messages that started the run come before the steers, though a steer may be older than an interrupt.
            running.sort(Comparator.comparing(entry -> entry.via() == Via.STEER));
            park(step, record, running);
        }
    }

    static void failAll(Step step, List<Entry> entries, Reason reason) {
        step.write(new Change.RemoveRun(step.record.key()));
        for (Entry entry : entries) {
            RunId run = entry.progress().run();
            if (run != null && run.number() == entry.number()) {
                step.perform(new Effect.Concluded(run, entry.message(), MessageState.FAILED, reason));
            }
        }
        Set<Origin> told = new HashSet<>();
        for (Entry entry : entries) {
            step.end(entry, MessageState.FAILED, reason);
            if (told.add(entry.message().origin())) {
                Runs.tellOfFailure(step, entry.message(), reason);
            }
        }
    }

    private static void resumeWindow(Step step, Message message) {
        // Clamped, because the wall clock may have been set back or forth since the message was stored.
        step.windowMs = message.handling().debounceMs();
        step.quietUntil =
                step.now + Math.clamp(message.admittedAt() + step.windowMs - step.wallClock, 0, step.windowMs);
        if (message.content().album() != null) {
            step.albums.put(message.number(), step.now + Arrivals.ALBUM_QUIET_MS);
        }
    }

    private static void park(Step step, RunRecord stored, List<Entry> entries) {
        RunRecord record = stored.live() ? stored.crashed() : stored;
        if (stored.live()) {
            step.write(new Change.PutRun(record));
        }
        Message lead = entries.stream()
                .map(Entry::message)
                .filter(message -> message.number() == record.id().number())
                .findAny()
                .orElseThrow();
        step.run = new Run(record, lead, List.copyOf(entries), Run.Phase.PARKED, Moment.NEVER, 0, null, false);
        if (record.crashes() >= MAX_CRASHES) {
            Runs.stop(
                    step,
                    MessageState.FAILED,
                    Reason.Code.CRASHED.because("Laneway crashed " + MAX_CRASHES + " times while running it"));
        }
    }
}

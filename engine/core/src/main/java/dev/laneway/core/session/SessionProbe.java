package dev.laneway.core.session;

import dev.laneway.core.commit.Transaction;
import dev.laneway.core.config.Durations;
import dev.laneway.core.event.Diagnosis;
import dev.laneway.core.lane.LaneScheduler;
import dev.laneway.core.lane.Lease;
import dev.laneway.core.message.Reason;
import dev.laneway.core.queue.SessionEvent;
import dev.laneway.core.run.LiveRun;
import dev.laneway.core.run.Pulse;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.sdk.runtime.RunResult;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;

/**
 * Examines sessions for the stuck-session check, on the commit loop. It trusts none of the normal path's timers or
 * callbacks, and compares each session's state with what really exists: its lease, its thread and the clock.
 */
@Singleton
public final class SessionProbe {
    private final Sessions sessions;
    private final Claims claims;
    private final LaneScheduler scheduler;
    private final Timekeeper time;

    /** When each oddity that has no time of its own was first seen. */
    private Map<Object, Long> firstSeen = new HashMap<>();

    @Inject
    SessionProbe(Sessions sessions, Claims claims, LaneScheduler scheduler, Timekeeper time) {
        this.sessions = sessions;
        this.claims = claims;
        this.scheduler = scheduler;
        this.time = time;
    }

    /** Every session that is at work or should be. One that waits for a lane or a quiet window is left out. */
    public List<SessionActivity> examine() {
        Map<Object, Long> before = firstSeen;
        Map<Object, Long> seen = new HashMap<>();
        firstSeen = seen;
        ToLongFunction<Object> since =
                oddity -> seen.computeIfAbsent(oddity, same -> before.getOrDefault(oddity, time.now()));

        List<SessionActivity> found = new ArrayList<>();
        for (Slot slot : sessions.slots().values()) {
            examine(slot, since).ifPresent(found::add);
        }
        for (Lease lease : scheduler.sessionHolders()) {
            Slot slot = sessions.slots().get(lease.label());
            if (slot == null || slot.lease != lease) {
                long at = since.applyAsLong(lease);
                found.add(new SessionActivity(
                        lease.label(),
                        SessionActivity.Work.OWNERLESS,
                        "a lane held by no run",
                        at,
                        at,
                        slot == null ? 0 : slot.state.waiting().size(),
                        transaction -> transaction.afterCommit(lease::release)));
            }
        }
        return found;
    }

    /** Sets what {@code /status} and listings show. */
    public void annotate(Map<String, Diagnosis> diagnoses) {
        sessions.slots().forEach((key, slot) -> slot.diagnosis = diagnoses.get(key));
    }

    private Optional<SessionActivity> examine(Slot slot, ToLongFunction<Object> since) {
        long wakeAt = slot.state.pace().wakeAt();
        if (wakeAt < time.now()) {
            return Optional.of(
                    ownerless(slot, "overdue work", wakeAt, transaction -> sessions.tick(transaction, slot)));
        }
        LiveRun live = slot.live;
        if (live != null) {
            return sessions.isLive(live) ? Optional.of(examine(slot, live, since)) : Optional.empty();
        }
        boolean inLine = claims.isHeldBack(slot)
                || (slot.lease != null && !slot.lease.granted().isDone());
        if (!slot.state.claimsLanes() || inLine) {
            return Optional.empty();
        }
        long at = since.applyAsLong(slot.lease == null ? slot : slot.lease);
        return Optional.of(
                ownerless(slot, "a turn that never started", at, transaction -> sessions.reclaim(transaction, slot)));
    }

    private SessionActivity examine(Slot slot, LiveRun live, ToLongFunction<Object> since) {
        Pulse pulse = live.pulse();
        Optional<String> call = pulse.openCall().map(Pulse.Call::description);
        if (live.exited().isDone() || live.hasNoThread()) {
            // A run that has just returned looks the same as a dead one until its end, already queued, is applied.
            long goneSince = live.exited().isDone() ? since.applyAsLong(live) : pulse.progressAt();
            RunResult died = RunResult.failed("the run's thread died");
            return ownerless(
                    slot,
                    call.map(open -> "a " + open + " that nobody owns").orElse("a run whose thread died"),
                    goneSince,
                    transaction ->
                            sessions.apply(transaction, slot.key(), new SessionEvent.Finished(live.runId(), 0, died)));
        }
        if (scheduler.awaitsLane(live.lease())) {
            // Waiting for a lane is not silence, also when it is a subagent that waits.
            pulse.progressed();
        }
        long progressAt = pulse.progressAt();
        return new SessionActivity(
                slot.key(),
                call.isPresent() ? SessionActivity.Work.OWNED_CALL : SessionActivity.Work.OTHER,
                call.orElse("run"),
                live.startedAt(),
                progressAt,
                slot.state.waiting().size(),
                transaction -> {
                    String silence = Durations.format(Duration.ofSeconds((time.now() - progressAt) / 1000));
                    String reason = "the run stalled, with no progress for " + silence;
                    sessions.apply(transaction, slot.key(), new SessionEvent.GivenUp(live.runId(), Reason.Code.STALLED.because(reason)));
                });
    }

    private static SessionActivity ownerless(
            Slot slot, String description, long since, Consumer<Transaction> recovery) {
        return new SessionActivity(
                slot.key(),
                SessionActivity.Work.OWNERLESS,
                description,
                since,
                since,
                slot.state.waiting().size(),
                recovery);
    }
}

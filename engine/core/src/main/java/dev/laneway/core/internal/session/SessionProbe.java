package dev.laneway.core.internal.session;

import dev.laneway.core.event.Diagnosis;
import dev.laneway.core.internal.commit.Transaction;
import dev.laneway.core.internal.config.Durations;
import dev.laneway.core.internal.lane.LaneScheduler;
import dev.laneway.core.internal.lane.Lease;
import dev.laneway.core.internal.queue.SessionEvent;
import dev.laneway.core.internal.run.LiveRun;
import dev.laneway.core.internal.run.RunProgress;
import dev.laneway.core.message.Reason;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.sdk.runtime.RunResult;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Examines sessions for the stuck-session check, on the commit loop. It trusts none of the normal path's timers or
 * callbacks, and compares each session's state with what really exists: its lease, its thread and the clock.
 */
public final class SessionProbe {
    private static final String OVERDUE = "overdue work";

    private final Sessions sessions;
    private final Claims claims;
    private final LaneScheduler scheduler;
    private final Timekeeper time;

    /** When each oddity that has no time of its own was first seen. */
    private Map<Object, Long> firstSeen = new HashMap<>();

    public SessionProbe(Sessions sessions) {
        this.sessions = sessions;
        claims = sessions.claims;
        scheduler = sessions.node.lanes;
        time = sessions.node.time;
    }

    /** Every session that is at work or should be. One that waits for a lane, a quiet window or a person is left out. */
    public List<SessionActivity> examine() {
        Map<Object, Long> before = firstSeen;
        Map<Object, Long> seen = new HashMap<>();
        firstSeen = seen;
        ToLongFunction<Object> since =
                oddity -> seen.computeIfAbsent(oddity, same -> before.getOrDefault(oddity, time.now()));

        List<SessionActivity> found = new ArrayList<>();
        for (LoadedSession session : sessions.residents.all()) {
            examine(session, since).ifPresent(found::add);
        }
        for (Residents.Sleeper sleeper : sessions.residents.sleepers()) {
            if (sleeper.wakeAt() < time.now()) {
                found.add(overdue(sleeper));
            }
        }
        for (Lease lease : scheduler.sessionHolders()) {
            LoadedSession session = sessions.residents.find(lease.label());
            if (isOwnerless(lease, session)) {
                long at = since.applyAsLong(lease);
                found.add(new SessionActivity(
                        lease.label(),
                        SessionActivity.Work.OWNERLESS,
                        "a lane held by no run",
                        at,
                        at,
                        session == null ? 0 : session.state.waiting().size(),
                        transaction -> transaction.afterCommit(lease::release)));
            }
        }
        return found;
    }

    /** Sets what {@code /status} and listings show. */
    public void annotate(Map<String, Diagnosis> diagnoses) {
        sessions.residents.all().forEach(session -> session.diagnosis = diagnoses.get(session.key()));
    }

    private SessionActivity overdue(Residents.Sleeper sleeper) {
        return new SessionActivity(
                sleeper.key(),
                SessionActivity.Work.OWNERLESS,
                OVERDUE,
                sleeper.wakeAt(),
                sleeper.wakeAt(),
                sleeper.waiting(),
                transaction -> transaction.afterCommit(() -> sessions.wake(sleeper.key())));
    }

    private boolean isOwnerless(Lease lease, @Nullable LoadedSession session) {
        return session == null
                ? sessions.shard.owns(lease.label())
                        && sessions.shard.liveRuns().in(lease.label()).isEmpty()
                : session.lease != lease;
    }

    private Optional<SessionActivity> examine(LoadedSession session, ToLongFunction<Object> since) {
        long wakeAt = session.state.pace().wakeAt();
        if (wakeAt < time.now()) {
            return Optional.of(ownerless(session, OVERDUE, wakeAt, transaction -> sessions.tick(transaction, session)));
        }
        LiveRun live = session.live;
        if (live != null) {
            if (live.isWaitingForAnswer() && !live.hasNoThread()) {
                // Waiting for a person is not silence, also for the runs that wait for this one.
                live.progress().waited();
                return Optional.empty();
            }
            return sessions.isLive(live) ? Optional.of(examine(session, live, since)) : Optional.empty();
        }
        if (claims.isHeldBack(session)) {
            // A parent that waits for this session is not silent meanwhile.
            sessions.shard
                    .parentOf(session.key())
                    .filter(ShardContext.Parent::isWaiting)
                    .ifPresent(parent -> parent.run().progress().waited());
        }
        boolean inLine = claims.isHeldBack(session)
                || session.isInReserve
                || (session.lease != null && !session.lease.granted().isDone());
        if (!session.state.claimsLanes() || inLine) {
            return Optional.empty();
        }
        long at = since.applyAsLong(session.lease == null ? session : session.lease);
        return Optional.of(ownerless(
                session,
                "a turn that never started",
                at,
                transaction -> sessions.starts().reclaim(transaction, session)));
    }

    private SessionActivity examine(LoadedSession session, LiveRun live, ToLongFunction<Object> since) {
        RunProgress progress = live.progress();
        Optional<String> call = progress.openCall().map(RunProgress.Call::description);
        if (live.exited().isDone() || live.hasNoThread()) {
            // A run that has just returned looks the same as a dead one until its end, already queued, is applied.
            long goneSince = live.exited().isDone() ? since.applyAsLong(live) : progress.progressAt();
            RunResult died = RunResult.failed("the run's thread died");
            return ownerless(
                    session,
                    call.map(open -> "a " + open + " that nobody owns").orElse("a run whose thread died"),
                    goneSince,
                    transaction -> sessions.apply(
                            transaction, session.key(), new SessionEvent.Finished(live.runId(), 0, died)));
        }
        if (scheduler.awaitsLane(live.lease())) {
            // Waiting for a lane is not silence, also when it is a subagent that waits.
            progress.waited();
        }
        long progressAt = progress.progressAt();
        return new SessionActivity(
                session.key(),
                call.isPresent() ? SessionActivity.Work.OWNED_CALL : SessionActivity.Work.OTHER,
                call.orElse("run"),
                live.startedAt(),
                progressAt,
                session.state.waiting().size(),
                transaction -> {
                    String silence = Durations.format(Duration.ofSeconds((time.now() - progressAt) / 1000));
                    String reason = "the run stalled, with no progress for " + silence;
                    sessions.apply(
                            transaction,
                            session.key(),
                            new SessionEvent.GivenUp(live.runId(), Reason.Code.STALLED.because(reason)));
                });
    }

    private static SessionActivity ownerless(
            LoadedSession session, String description, long since, Consumer<Transaction> recovery) {
        return new SessionActivity(
                session.key(),
                SessionActivity.Work.OWNERLESS,
                description,
                since,
                since,
                session.state.waiting().size(),
                recovery);
    }
}

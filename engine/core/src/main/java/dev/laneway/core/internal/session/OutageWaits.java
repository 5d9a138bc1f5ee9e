package dev.laneway.core.internal.session;

import static java.util.Objects.requireNonNull;

import dev.laneway.core.internal.commit.Transaction;
import dev.laneway.core.internal.config.Durations;
import dev.laneway.core.internal.queue.Run;
import dev.laneway.core.internal.queue.SessionEvent;
import dev.laneway.core.internal.queue.SessionMachine;
import dev.laneway.core.internal.run.Outages;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.Reason;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The sessions of one shard that wait for a runtime's provider: lets one try, and fails those that have waited too long. */
public final class OutageWaits {
    private final Sessions sessions;
    private final Claims claims;
    private final SessionServices node;

    public OutageWaits(Sessions sessions) {
        this.sessions = sessions;
        claims = sessions.claims;
        node = sessions.node;
    }

    /** Fails the turns whose time is up, and says what is left. */
    public Set<Status> expire(Transaction transaction, String runtime) {
        Optional<Outages.Outage> outage = node.outages.of(runtime);
        if (outage.isPresent()) {
            for (LoadedSession session : claims.heldBack()) {
                while (waitsFor(session, runtime) && isOverdue(session, outage.get())) {
                    sessions.apply(transaction, session.key(), new SessionEvent.LanesRefused(reason(session)));
                }
            }
        }
        if (sessions.shard.liveRuns().all().stream()
                .anyMatch(run -> run.isTry() && run.runtime().equals(runtime))) {
            return EnumSet.of(Status.TRYING);
        }
        Set<Status> found = EnumSet.noneOf(Status.class);
        for (LoadedSession session : claims.trying()) {
            Message first = session.state.claim();
            if (first != null
                    && session.live == null
                    && node.runtimes.forMessage(first).equals(runtime)) {
                found.add(Status.TRY_IN_LINE);
            }
        }
        if (waiting(runtime, false).findAny().isPresent() || sessions.residents.reserve.holdsTurnsOf(runtime)) {
            found.add(Status.WAITING);
        }
        if (waiting(runtime, true).findAny().isPresent()) {
            found.add(Status.AWAITED);
        }
        return found;
    }

    /** Lets the session run that has gone longest without a try, so that one bad request cannot hold up the others. */
    public void letOneTry(Transaction transaction, String runtime, Status among) {
        waiting(runtime, among == Status.AWAITED).findFirst().ifPresent(session -> {
            transaction.changingMemory();
            claims.letTry(session);
            sessions.starts().reclaim(transaction, session);
        });
    }

    private Stream<LoadedSession> waiting(String runtime, boolean onlyAwaited) {
        return claims.heldBack().stream()
                .filter(session -> waitsFor(session, runtime))
                .filter(session -> !onlyAwaited
                        || sessions.shard
                                .parentOf(session.key())
                                .filter(ShardContext.Parent::isWaiting)
                                .isPresent());
    }

    private boolean waitsFor(LoadedSession session, String runtime) {
        return claims.awaitedRuntime(session).filter(runtime::equals).isPresent();
    }

    private boolean isOverdue(LoadedSession session, Outages.Outage outage) {
        Run run = session.state.run();
        if (run != null && run.record().deferredAt() > 0) {
            return isOverdue(run.record().deferredAt());
        }
        // The claim is the quicker to ask, but its message may have gone and left it to a younger one.
        return isOverdue(Math.max(requireNonNull(session.state.claim()).admittedAt(), outage.since()))
                && (run != null
                        || isOverdue(SessionMachine.nextInLine(session.state, sessions.moment())
                                .admittedAt()));
    }

    private boolean isOverdue(long since) {
        return node.time.wallClock() - since >= node.limits.get().retryFor().toMillis();
    }

    private Reason reason(LoadedSession session) {
        return Reason.Code.UNAVAILABLE.because("the agent was not available for "
                + Durations.format(node.limits.get().retryFor())
                + (session.deferral.isEmpty() ? "" : ". " + session.deferral));
    }

    /** What a shard has for a runtime that is out of service. */
    public enum Status {
        /** A turn that waits for it. */
        WAITING,
        /** One such that a live run waits for, and keeps its lanes meanwhile. */
        AWAITED,
        /** A turn that may try it, and waits for a lane. */
        TRY_IN_LINE,
        TRYING
    }
}

package dev.laneway.core.session;

import static java.util.Objects.requireNonNull;

import dev.laneway.core.commit.Transaction;
import dev.laneway.core.config.Durations;
import dev.laneway.core.message.Reason;
import dev.laneway.core.queue.Run;
import dev.laneway.core.queue.SessionEvent;
import dev.laneway.core.run.Outages;
import java.util.Optional;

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
    public Status expire(Transaction transaction, String runtime) {
        Optional<Outages.Outage> outage = node.outages.of(runtime);
        if (outage.isPresent()) {
            for (LoadedSession session : claims.heldBack()) {
                while (waitsFor(session, runtime) && isOverdue(session, outage.get())) {
                    sessions.apply(transaction, session.key(), new SessionEvent.LanesRefused(reason(session)));
                }
            }
        }
        boolean isTrying = claims.trying().stream()
                        .map(session -> session.state.claim())
                        .anyMatch(first ->
                                first != null && node.runtimes.forMessage(first).equals(runtime))
                || sessions.shard.liveRuns().all().stream()
                        .anyMatch(run -> run.isTry() && run.runtime().equals(runtime));
        if (isTrying) {
            return Status.TRYING;
        }
        return claims.heldBack().stream().anyMatch(session -> waitsFor(session, runtime))
                ? Status.WAITING
                : Status.NONE;
    }

    /** Lets the session run that has gone longest without a try, so that one bad request cannot hold up the others. */
    public void letOneTry(Transaction transaction, String runtime) {
        claims.heldBack().stream()
                .filter(session -> waitsFor(session, runtime))
                .findFirst()
                .ifPresent(session -> {
                    transaction.changingMemory();
                    claims.letTry(session);
                    sessions.reclaim(transaction, session);
                });
    }

    private boolean waitsFor(LoadedSession session, String runtime) {
        return claims.awaitedRuntime(session).filter(runtime::equals).isPresent();
    }

    private boolean isOverdue(LoadedSession session, Outages.Outage outage) {
        Run run = session.state.run();
        long since = run != null && run.record().deferredAt() > 0
                ? run.record().deferredAt()
                : Math.max(requireNonNull(session.state.claim()).admittedAt(), outage.since());
        return node.time.wallClock() - since >= node.limits.get().retryFor().toMillis();
    }

    private Reason reason(LoadedSession session) {
        return Reason.Code.UNAVAILABLE.because("the agent was not available for "
                + Durations.format(node.limits.get().retryFor())
                + (session.deferral.isEmpty() ? "" : ". " + session.deferral));
    }

    /** What a shard has for a runtime that is out of service. */
    public enum Status {
        NONE,
        WAITING,
        TRYING
    }
}

package dev.laneway.core.internal.session;

import static java.util.Objects.requireNonNull;

import dev.laneway.core.internal.commit.Transaction;
import dev.laneway.core.internal.lane.Lease;
import dev.laneway.core.internal.queue.Effect;
import dev.laneway.core.internal.queue.SessionEvent;
import dev.laneway.core.internal.queue.Transition;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.Reason;
import java.util.Comparator;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Takes a session from wanting its lanes to starting its turn, and lets it ask again when what held it back has passed. */
public final class TurnStarts {
    private final Sessions sessions;
    private final SessionServices node;
    private final ShardContext shard;
    private final Residents residents;
    private final Claims claims;
    private final OutageNotices outageNotices;

    TurnStarts(Sessions sessions, OutageNotices outageNotices) {
        this.sessions = sessions;
        this.outageNotices = outageNotices;
        node = sessions.node;
        shard = sessions.shard;
        residents = sessions.residents;
        claims = sessions.claims;
    }

    /** Lets the held-back sessions ask again, oldest message first. With {@code all}, also those that still cannot start. */
    public void reconsider(Transaction transaction, boolean all) {
        claims.heldBack().stream()
                .filter(session -> all
                        ? shard.mayRun(session.key())
                        : claims.mayStart(session)
                                || claims.removedAgent(session).isPresent())
                .sorted(Comparator.comparing((LoadedSession session) -> session.state.run() == null)
                        .thenComparingLong(session ->
                                Math.abs(requireNonNull(session.state.claim()).number())))
                .toList()
                .forEach(session -> reclaim(transaction, session));
    }

    /** Loads a session, and lets it ask for its lanes ahead of the reserve. */
    public void call(Transaction transaction, String key, boolean hadPlace) {
        if (hadPlace) {
            residents.called.remove(key);
        }
        if (shard.failures(key) > 1) {
            return;
        }
        LoadedSession session = sessions.load(transaction, key);
        boolean waitedForCall = session.isInReserve && session.state.claimsLanes() && session.lease == null;
        session.isInReserve &= !hadPlace;
        if (waitedForCall && !claims.isHeldBack(session)) {
            session.isCalled = true;
            reclaim(transaction, session, shard.isFirstLoad());
        }
    }

    /** Asks for a session's lanes afresh, in place of a claim that has come to nothing. */
    void reclaim(Transaction transaction, LoadedSession session) {
        reclaim(transaction, session, true);
    }

    private void reclaim(Transaction transaction, LoadedSession session, boolean isNews) {
        transaction.changingMemory();
        claims.withdraw(transaction, session);
        if (claim(transaction, session, requireNonNull(session.state.claim()), isNews)) {
            sessions.apply(transaction, session.key(), granted());
        }
        outageNotices.tell(transaction, session, isNews);
    }

    /** Returns whether lanes were asked for and were free, so that the turn can start in this same transaction. */
    boolean arrangeLanes(Transaction transaction, LoadedSession session, Transition transition, boolean isNews) {
        boolean free = false;
        for (Effect effect : transition.effects()) {
            if (effect instanceof Effect.ReleaseLanes) {
                claims.release(transaction, session);
            } else if (effect instanceof Effect.ClaimLanes(Message first)) {
                free = claim(transaction, session, first, isNews);
            }
        }
        return free;
    }

    private boolean claim(Transaction transaction, LoadedSession session, Message first, boolean isNews) {
        Lease lease = claims.claim(transaction, session, first, isNews).orElse(null);
        if (lease == null) {
            if (claims.isHeldBack(session) && node.runtimes.isOfRemovedAgent(first)) {
                node.missingAgents.whenNoNodeHas(
                        first.agent(), () -> shard.post(session.key(), later -> failIfAgentIsGone(later, session)));
            }
            return false;
        }
        if (lease.granted().state() == Future.State.SUCCESS) {
            return true;
        }
        CompletableFuture<Lease> unused = lease.granted()
                .whenComplete((same, refusal) ->
                        shard.post(first.session(), later -> decided(later, session, lease, refusal)));
        return false;
    }

    /** No other agent may answer in its place, since that one has other tools and other people's trust. */
    private void failIfAgentIsGone(Transaction transaction, LoadedSession session) {
        claims.removedAgent(session)
                .filter(agent -> !sessions.isSuspended())
                .map(agent -> Reason.Code.AGENT_REMOVED.because("the agent \"" + agent + "\" has been removed"))
                .ifPresent(reason -> sessions.apply(transaction, session.key(), new SessionEvent.LanesRefused(reason)));
    }

    private void decided(Transaction transaction, LoadedSession session, Lease lease, @Nullable Throwable refusal) {
        if (session.lease != lease || sessions.isSuspended()) {
            return;
        }
        if (refusal != null) {
            Reason reason = Reason.Code.DEADLOCK.because(String.valueOf(refusal.getMessage()));
            sessions.apply(transaction, session.key(), new SessionEvent.LanesRefused(reason));
        } else if (claims.mayStart(session)) {
            sessions.apply(transaction, session.key(), granted());
        } else {
            reclaim(transaction, session);
        }
    }

    SessionEvent granted() {
        return new SessionEvent.LanesGranted(node.limits.get().timeout().toMillis());
    }
}

package dev.laneway.core.internal.session;

import static java.util.Objects.requireNonNull;

import dev.laneway.core.internal.commit.Transaction;
import dev.laneway.core.internal.lane.LaneNames;
import dev.laneway.core.internal.lane.Lease;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.Utterance;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Turns a session's claim on its lanes into a lease.
 *
 * <p>A lease is requested before the commit, so that a message to an idle session is stored and started with one write. It
 * is released only after the commit, since what that frees cannot be taken back.
 *
 * <p>A session is held back, with no lease, while the engine is paused, or its runtime's jar is away or has an outage. Its
 * messages then go on waiting instead of failing.
 */
final class Claims {
    private static final Logger LOG = LoggerFactory.getLogger(Claims.class);

    private final SessionServices node;
    private final ShardContext shard;
    private final Reserve reserve;
    private final Set<LoadedSession> heldBack = new LinkedHashSet<>();

    /** The sessions whose next turns may try their runtimes during an outage. */
    private final Set<LoadedSession> trying = new HashSet<>();

    /** Every lease that this memory has not released, so that throwing it away leaks none. */
    private final Set<Lease> leases = new HashSet<>();

    Claims(SessionServices node, ShardContext shard, Reserve reserve) {
        this.node = node;
        this.shard = shard;
        this.reserve = reserve;
    }

    /** Returns the new lease, granted or not; empty if the session is held back or in the reserve. */
    Optional<Lease> claim(Transaction transaction, LoadedSession session, Message first, boolean isNews) {
        String owner = first.origin().owner();
        Reserve.TurnKind kind = new Reserve.TurnKind(first.handling().lanes(), node.runtimes.forMessage(first));
        if (!session.isInReserve && !mustAskNow(session) && reserve.takes(kind, owner)) {
            reserve.add(kind, owner, first.number());
            session.isInReserve = true;
        }
        if (session.isInReserve && !mustAskNow(session)) {
            return Optional.empty();
        }
        session.isCalled = true;
        Lease lease = null;
        if (mayStart(session, first)) {
            List<String> path = new ArrayList<>(first.handling().lanes());
            path.addFirst(LaneNames.ofSession(session.key()));
            Lease waitingParent = shard.parentOf(session.key())
                    .filter(ShardContext.Parent::isWaiting)
                    .map(parent -> parent.run().lease())
                    .orElse(null);
            lease = node.lanes.request(path, session.key(), owner, waitingParent);
            session.lease = lease;
            leases.add(lease);
        } else {
            heldBack.add(session);
            if (isNews
                    && shard.mayRun(session.key())
                    && !node.runtimes.isOfRemovedAgent(first)
                    && !node.runtimes.isAvailable(kind.runtime())) {
                tellOfMissingRuntime(transaction, first, kind.runtime());
            }
        }
        if (lease == null || !lease.granted().isDone()) {
            session.line = reserve.entered(kind, owner);
        }
        return Optional.ofNullable(lease);
    }

    /** The session's turn starts. */
    void granted(LoadedSession session) {
        session.isCalled = false;
        leaveLine(session);
    }

    void release(Transaction transaction, LoadedSession session) {
        trying.remove(session);
        withdraw(transaction, session);
    }

    /** As {@link #release}, for a session that asks again at once. */
    void withdraw(Transaction transaction, LoadedSession session) {
        heldBack.remove(session);
        leaveLine(session);
        Lease lease = session.lease;
        session.lease = null;
        if (lease != null) {
            transaction.afterCommit(() -> {
                leases.remove(lease);
                lease.release();
            });
        }
    }

    /** Releases every lease but those of runs that are at work. */
    void releaseAll() {
        shard.liveRuns().all().forEach(run -> leases.remove(run.lease()));
        leases.forEach(Lease::release);
    }

    /** The session must be claiming its lanes. */
    boolean mayStart(LoadedSession session) {
        return mayStart(session, requireNonNull(session.state.claim()));
    }

    /** The runtime that the session is held back for, unless it is only paused. */
    Optional<String> awaitedRuntime(LoadedSession session) {
        return Optional.ofNullable(session.state.claim())
                .filter(first -> heldBack.contains(session) && shard.mayRun(session.key()))
                .map(node.runtimes::forMessage);
    }

    /** The agent that the session is held back for, if that is no longer configured. */
    Optional<String> removedAgent(LoadedSession session) {
        return Optional.ofNullable(session.state.claim())
                .filter(first -> heldBack.contains(session) && shard.mayRun(session.key()))
                .filter(node.runtimes::isOfRemovedAgent)
                .map(Message::agent);
    }

    boolean isHeldBack(LoadedSession session) {
        return heldBack.contains(session);
    }

    /** In the order in which they asked. */
    List<LoadedSession> heldBack() {
        return List.copyOf(heldBack);
    }

    void letTry(LoadedSession session) {
        trying.add(session);
    }

    Set<LoadedSession> trying() {
        return trying;
    }

    /** A run that is to go on, or that another waits for, must not stand behind sessions that are not loaded. */
    private boolean mustAskNow(LoadedSession session) {
        return session.isCalled
                || session.state.run() != null
                || (shard.runsOnlySome() && shard.mayRun(session.key()))
                || shard.parentOf(session.key())
                        .filter(ShardContext.Parent::isWaiting)
                        .isPresent();
    }

    private boolean mayStart(LoadedSession session, Message first) {
        String runtime = node.runtimes.forMessage(first);
        return shard.mayRun(session.key())
                && !node.runtimes.isOfRemovedAgent(first)
                && node.runtimes.isAvailable(runtime)
                && (node.outages.of(runtime).isEmpty() || trying.contains(session));
    }

    private void leaveLine(LoadedSession session) {
        if (session.line != null) {
            reserve.left(session.line);
            session.line = null;
        }
    }

    private void tellOfMissingRuntime(Transaction transaction, Message first, String runtime) {
        transaction.afterCommit(
                () -> LOG.warn("{} waits for the runtime {}, which no plugin provides", first.session(), runtime));
        node.replies.add(
                transaction,
                Utterance.notice(
                        first,
                        "The runtime \"" + runtime
                                + "\" is not installed. Your message is kept, and runs once it is."));
    }
}

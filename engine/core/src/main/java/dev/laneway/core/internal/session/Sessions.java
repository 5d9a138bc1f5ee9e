package dev.laneway.core.internal.session;

import static java.util.Objects.requireNonNull;

import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.internal.commit.Subject;
import dev.laneway.core.internal.commit.Transaction;
import dev.laneway.core.internal.post.Posts;
import dev.laneway.core.internal.queue.Cancellations;
import dev.laneway.core.internal.queue.Moment;
import dev.laneway.core.internal.queue.SessionEvent;
import dev.laneway.core.internal.queue.SessionMachine;
import dev.laneway.core.internal.queue.SessionState;
import dev.laneway.core.internal.queue.Transition;
import dev.laneway.core.internal.run.LiveRun;
import dev.laneway.core.internal.trace.Steps;
import dev.laneway.core.message.Content;
import dev.laneway.core.message.Limits;
import dev.laneway.core.message.QueueOverride;
import dev.laneway.core.message.Reason;
import dev.laneway.core.message.Requester;
import dev.laneway.core.queue.Cancellation;
import dev.laneway.core.store.Change;
import dev.laneway.core.store.RunRecord;
import dev.laneway.core.store.SessionRecord;
import dev.laneway.core.store.StoredSession;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Feeds each of a shard's sessions its events, one at a time, on the commit loop. A session is read from the store when an
 * event comes, and is forgotten after the commit if it is idle, or if it only waits and memory is short.
 */
public final class Sessions {
    private static final Logger LOG = LoggerFactory.getLogger(Sessions.class);
    private static final int SMALL_GROUP = 64;
    private static final Reason BROKEN =
            Reason.Code.ENGINE_FAULT.because("Laneway could not carry on with this session; its log has the cause");

    final SessionServices node;
    final ShardContext shard;
    final Residents residents;
    final Claims claims;

    private final GroupReads reads;
    private final Effects effects;
    private final OutageNotices outageNotices;
    private final TurnStarts starts;
    private final SessionTimers timers;
    private final Deque<Applied> unfollowed = new ArrayDeque<>();

    /** The messages up to this number were found open at the start, and are announced when their sessions are loaded. */
    long announcedUpTo;

    private boolean suspended;

    public Sessions(SessionServices node, ShardContext shard, Posts posts, boolean suspended) {
        this.node = node;
        this.shard = shard;
        this.suspended = suspended;
        reads = new GroupReads(node.store);
        residents = new Residents(node.budget);
        claims = new Claims(node, shard, residents.reserve);
        effects = new Effects(node, shard, posts);
        outageNotices = new OutageNotices(node, shard, claims);
        starts = new TurnStarts(this, outageNotices);
        timers = new SessionTimers(this);
    }

    public TurnStarts starts() {
        return starts;
    }

    public GroupReads reads() {
        return reads;
    }

    /** While deep queues are not in memory, a group must not be able to load them all at once. */
    public int largestGroup() {
        return residents.unloadedDepth() > SMALL_GROUP * Limits.CAP ? SMALL_GROUP : Integer.MAX_VALUE;
    }

    public void prepare(List<Subject> subjects) {
        reads.prepare(subjects, key -> residents.find(key) != null);
    }

    /** The session as this transaction sees it. Asking for one that does not exist stores nothing. */
    public SessionState state(Transaction transaction, String key) {
        return load(transaction, key).state;
    }

    public boolean isNew(Transaction transaction, String key) {
        return !load(transaction, key).stored;
    }

    /**
     * Why there is no room for one more message, if there is none.
     *
     * @param owner whose share it counts towards; null for the session's own share
     */
    public Optional<String> refusal(Transaction transaction, String key, @Nullable String owner, Content content) {
        LoadedSession session = load(transaction, key);
        if (residents.isOverfull(session)) {
            return Optional.of("Laneway has no memory for a deeper queue. Try again later.");
        }
        return node.backlog.refusal(content, owner == null ? session.backlog : node.backlog.of(owner));
    }

    public Transition apply(Transaction transaction, String key, SessionEvent event) {
        LoadedSession session = load(transaction, key);
        return advance(transaction, session, SessionMachine.step(session.state, event, moment()), event);
    }

    /** Cancels one message, and with it a run that it started. */
    public Cancellation.Verdict cancel(Transaction transaction, String key, Requester requester, long number) {
        Cancellation.Verdict verdict = Cancellations.check(state(transaction, key), requester, number);
        apply(transaction, key, new SessionEvent.Cancel(requester, number));
        return verdict;
    }

    /** Applies what a run reports. This is the lease check: once another run or none holds the session, nothing gets in. */
    public void report(Transaction transaction, LiveRun run, List<Change> writes, List<SessionEvent> events) {
        String key = run.session();
        if (suspended || shard.liveRuns().in(key).filter(run::equals).isEmpty()) {
            return;
        }
        LoadedSession session = load(transaction, key);
        if (session.live != run) {
            return;
        }
        if (run.isUnstorable()) {
            apply(transaction, key, new SessionEvent.GivenUp(run.runId(), LiveRun.UNSTORABLE));
            events.stream().filter(SessionEvent.OfEnd.class::isInstance).forEach(end -> apply(transaction, key, end));
            return;
        }
        // The state of a conversation that has been replaced is gone once its run is stopped, and must stay so.
        if (isLive(run)
                || run.launch()
                        .record()
                        .conversation()
                        .equals(session.state.record().conversation())) {
            writes.forEach(transaction::write);
        }
        events.forEach(event -> apply(transaction, key, event));
    }

    /** Whether this run holds its session and has not been stopped. */
    public boolean isLive(LiveRun run) {
        LoadedSession session = residents.find(run.session());
        return session != null
                && session.live == run
                && requireNonNull(session.state.run()).isLive();
    }

    /** A record for a conversation that begins now. */
    public SessionRecord freshConversation(String key, QueueOverride override) {
        return new SessionRecord(
                key, UUID.randomUUID().toString(), node.numbers.upcoming(), override, node.time.wallClock());
    }

    /** The messages of this session that have ended are about to be deleted. */
    public void expectErasure(String key) {
        residents.reserve.expectErasure(key);
    }

    /** Removes a session unless it has work, and returns whether it is gone. A later job of this group finds it new. */
    public boolean remove(Transaction transaction, String key) {
        LoadedSession session = load(transaction, key);
        if (session.stored && session.state.isIdle()) {
            transaction.write(new Change.RemoveSession(key));
            session.stored = false;
            session.state = SessionState.idle(freshConversation(key, QueueOverride.NONE));
        }
        return !session.stored;
    }

    /** The oldest transition that has not been taken yet, if any. */
    public @Nullable Applied nextApplied() {
        return unfollowed.poll();
    }

    /** Leaves every live run for the next start. From then on, runs and timers change nothing. */
    public void suspend(Transaction transaction) {
        transaction.changingMemory();
        shard.liveRuns().all().forEach(run -> load(transaction, run.session()));
        for (LoadedSession session : List.copyOf(residents.all())) {
            if (session.live != null) {
                apply(transaction, session.key(), new SessionEvent.Suspend());
            }
        }
        suspended = true;
    }

    public void discard() {
        residents.cancelTimers();
        claims.releaseAll();
        // The node must not keep this memory alive while the next is loaded beside it. Other shards still need its
        // total.
        node.lanes.countUnloaded(shard.index(), lane -> 0);
        residents.counts.forgetOwners();
    }

    void tick(Transaction transaction, LoadedSession session) {
        if (residents.find(session.key()) == session && !suspended) {
            // A timer can fire a moment early, and must then be set again for the same instant.
            session.timerAt = Long.MIN_VALUE;
            LiveRun live = session.live;
            if (live != null) {
                live.abortedAt()
                        .ifPresent(at -> apply(transaction, session.key(), new SessionEvent.Aborted(live.runId(), at)));
            }
            apply(transaction, session.key(), new SessionEvent.Tick());
        }
    }

    boolean isSuspended() {
        return suspended;
    }

    Moment moment() {
        return new Moment(node.time.now(), node.time.wallClock());
    }

    LoadedSession load(Transaction transaction, String key) {
        LoadedSession known = residents.find(key);
        if (known != null) {
            return known;
        }
        if (shard.failures(key) > 1) {
            throw new IllegalStateException("This session is out of service until a restart; the log has the cause.");
        }
        if (shard.failures(key) > 0) {
            shard.liveRuns().abandon(key);
        }
        LiveRuns.Held running = shard.liveRuns().find(key).orElse(null);
        StoredSession stored = running != null ? null : reads.session(key).orElse(null);
        LoadedSession session;
        if (running != null) {
            session = new LoadedSession(running.state().record(), true);
            session.state = running.state();
            session.live = running.run();
            session.lease = running.run().lease();
            residents.add(session, session.state.open());
        } else if (stored == null) {
            session = new LoadedSession(freshConversation(key, QueueOverride.NONE), false);
            residents.add(session, Stream.empty());
        } else {
            session = new LoadedSession(stored.record(), true);
            boolean wasAsleep = residents.add(session, stored.open().stream());
            if (!stored.open().isEmpty() || stored.run() != null) {
                session.isInReserve = !wasAsleep && stored.run() == null;
                advance(transaction, session, restore(stored), null);
            }
        }
        transaction.afterCommit(() -> shard.forgetFailures(key));
        transaction.afterCommit(() -> timers.settle(session));
        return session;
    }

    /** Brings a sleeping session back, in a job of its own. */
    void wake(String key) {
        shard.post(key, later -> load(later, key));
    }

    /** Only a session that cannot be restored fails. */
    private Transition restore(StoredSession stored) {
        String key = stored.record().key();
        if (shard.failures(key) == 0) {
            try {
                RunRecord run = stored.run() == null || shard.isFirstLoad()
                        ? stored.run()
                        : stored.run().suspended();
                return SessionMachine.restore(stored.record(), stored.open(), run, moment())
                        .announcing(announcedUpTo);
            } catch (RuntimeException failure) {
                LOG.error("The session {} could not be restored", key, failure);
            }
        }
        return SessionMachine.failAll(stored.record(), stored.open(), BROKEN, moment());
    }

    /** @param cause null if the session has only been read again, so that nobody is told anything twice */
    private Transition advance(
            Transaction transaction, LoadedSession session, Transition first, @Nullable SessionEvent cause) {
        boolean isNews = cause != null;
        transaction.changingMemory();
        SessionState before = session.state;
        LiveRun live = session.live;
        Transition whole = first;
        session.state = first.state();
        for (Transition last = first; starts.arrangeLanes(transaction, session, last, isNews); ) {
            last = SessionMachine.step(last.state(), starts.granted(), moment());
            whole = whole.then(last);
            session.state = last.state();
        }
        whole.changes().forEach(change -> residents.track(session, change));
        effects.stage(transaction, session, whole, claims);
        Steps.record(transaction, whole, cause, node.time.wallClock());
        outageNotices.tell(transaction, session, isNews);
        if (!before.isIdle() && session.state.isIdle()) {
            residents.vacatePlace(session, before, node.numbers);
            transaction.afterCommit(() -> node.events.publish(new EngineEvent.SessionIdle(session.key())));
        }
        transaction.afterCommit(() -> timers.settle(session));
        unfollowed.add(new Applied(whole, live));
        return whole;
    }
}

package dev.laneway.core.session;

import static java.util.Objects.requireNonNull;

import dev.laneway.core.commit.CommitLoop;
import dev.laneway.core.commit.Numbers;
import dev.laneway.core.commit.Transaction;
import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.event.EventStream;
import dev.laneway.core.lane.Lease;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.QueueOverride;
import dev.laneway.core.message.Reason;
import dev.laneway.core.message.Requester;
import dev.laneway.core.queue.Cancellation;
import dev.laneway.core.queue.Effect;
import dev.laneway.core.queue.Moment;
import dev.laneway.core.queue.SessionEvent;
import dev.laneway.core.queue.SessionMachine;
import dev.laneway.core.queue.SessionState;
import dev.laneway.core.queue.Transition;
import dev.laneway.core.run.LiveRun;
import dev.laneway.core.store.Change;
import dev.laneway.core.store.SessionRecord;
import dev.laneway.core.store.Store;
import dev.laneway.core.time.Timekeeper;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Feeds each session its events, one at a time, on the commit loop. A session is in memory only while it has work; one
 * that is idle is read from the store when an event comes, and forgotten again after the commit.
 */
@Singleton
public final class Sessions {
    private final CommitLoop loop;
    private final Store store;
    private final Timekeeper time;
    private final Numbers numbers;
    private final Claims claims;
    private final Effects effects;
    private final Backlog backlog;
    private final EventStream events;
    private final SessionEvent granted;
    private final Map<String, Slot> slots = new LinkedHashMap<>();
    private final List<SessionObserver> observers = new ArrayList<>();
    private Map<String, Leftover> leftovers = Map.of();
    private boolean suspended;

    @Inject
    Sessions(
            CommitLoop loop,
            Store store,
            Timekeeper time,
            Numbers numbers,
            Claims claims,
            Effects effects,
            Backlog backlog,
            EventStream events,
            RunTimeout timeout) {
        this.loop = loop;
        this.store = store;
        this.time = time;
        this.numbers = numbers;
        this.claims = claims;
        this.effects = effects;
        this.backlog = backlog;
        this.events = events;
        this.granted = new SessionEvent.LanesGranted(timeout.duration().toMillis());
    }

    /** Must be called before the loop starts. */
    public void observe(SessionObserver observer) {
        observers.add(observer);
    }

    /** The session as this transaction sees it. Asking for one that does not exist stores nothing. */
    public SessionState state(Transaction transaction, String key) {
        return slot(transaction, key).state;
    }

    public boolean isNew(Transaction transaction, String key) {
        return !slot(transaction, key).stored;
    }

    public Transition apply(Transaction transaction, String key, SessionEvent event) {
        Slot slot = slot(transaction, key);
        return advance(transaction, slot, SessionMachine.step(slot.state, event, moment()));
    }

    /** Cancels one message, and with it a run that it started. */
    public Cancellation.Verdict cancel(Transaction transaction, String key, Requester requester, long number) {
        Cancellation.Verdict verdict = Cancellation.check(state(transaction, key), requester, number);
        apply(transaction, key, new SessionEvent.Cancel(requester, number));
        return verdict;
    }

    /** Cancels what the requester may: waiting turns, the live run and subagents, as one step. */
    public Stopped stop(Transaction transaction, String key, Requester requester, Reason reason) {
        int subagents = observers.stream()
                .mapToInt(observer -> observer.stopSubagents(transaction, key, requester))
                .sum();
        Transition transition = apply(transaction, key, new SessionEvent.Stop(requester, reason));
        return new Stopped(
                transition.ended(MessageState.CANCELLED),
                transition.effects().stream().anyMatch(Effect.Concluded.class::isInstance),
                subagents,
                transition.state().open().findAny().isPresent());
    }

    /** Whether this run holds its session and has not been stopped. */
    public boolean isLive(LiveRun run) {
        Slot slot = slots.get(run.session());
        return slot != null
                && slot.live == run
                && requireNonNull(slot.state.run()).isLive();
    }

    /** Makes a session's runs count as work for another run: their progress is its progress. */
    public void adopt(Transaction transaction, String key, LiveRun parent, boolean awaited) {
        slot(transaction, key).parent = new Slot.Parent(parent.pulse(), awaited ? parent.lease() : null);
    }

    /** A record for a conversation that begins now. */
    public SessionRecord freshConversation(String key, QueueOverride override) {
        return new SessionRecord(key, UUID.randomUUID().toString(), numbers.upcoming(), override, time.wallClock());
    }

    /**
     * Announces what an earlier process left. Each session is restored when it is first needed, because restoring one
     * can send a message to another.
     */
    void expect(Map<String, Leftover> found) {
        leftovers = found;
    }

    private void restore(Transaction transaction, Slot slot, Leftover left) {
        transaction.put(leftovers, slot.key(), null);
        left.open().forEach(entry -> backlog.count(transaction, entry.message(), 1));
        advance(transaction, slot, SessionMachine.restore(slot.state.record(), left.open(), left.run(), moment()));
    }

    /** Asks for a session's lanes afresh, in place of a claim that has come to nothing. */
    void reclaim(Transaction transaction, Slot slot) {
        slot.guard(transaction);
        claims.release(transaction, slot);
        if (claim(transaction, slot, requireNonNull(slot.state.claim()))) {
            apply(transaction, slot.key(), granted);
        }
    }

    /** Leaves every live run for the next start. From then on, runs and timers change nothing. */
    void suspend(Transaction transaction) {
        for (Slot slot : List.copyOf(slots.values())) {
            if (slot.live != null) {
                apply(transaction, slot.key(), new SessionEvent.Suspend());
            }
        }
        suspended = true;
    }

    Map<String, Slot> slots() {
        return slots;
    }

    private Transition advance(Transaction transaction, Slot slot, Transition first) {
        slot.guard(transaction);
        boolean wasIdle = slot.state.isIdle();
        LiveRun live = slot.live;
        Transition whole = first;
        Transition last = first;
        while (arrangeLanes(transaction, slot, last)) {
            last = SessionMachine.step(last.state(), granted, moment());
            whole = whole.then(last);
        }
        slot.state = whole.state();
        effects.stage(transaction, slot, whole, this::report);
        if (!wasIdle && slot.state.isIdle()) {
            transaction.afterCommit(() -> events.publish(new EngineEvent.SessionIdle(slot.key())));
        }
        transaction.afterCommit(() -> settle(slot));
        for (SessionObserver observer : observers) {
            observer.observe(transaction, whole, live);
        }
        return whole;
    }

    /** Returns whether lanes were asked for and were free, so that the turn can start in this same transaction. */
    private boolean arrangeLanes(Transaction transaction, Slot slot, Transition transition) {
        boolean free = false;
        for (Effect effect : transition.effects()) {
            if (effect instanceof Effect.ReleaseLanes) {
                claims.release(transaction, slot);
            } else if (effect instanceof Effect.ClaimLanes(Message first)) {
                free = claim(transaction, slot, first);
            }
        }
        return free;
    }

    private boolean claim(Transaction transaction, Slot slot, Message first) {
        Lease lease = claims.claim(transaction, slot, first).orElse(null);
        if (lease == null) {
            return false;
        }
        if (lease.granted().state() == Future.State.SUCCESS) {
            return true;
        }
        CompletableFuture<Lease> unused = lease.granted()
                .whenComplete((same, refusal) -> loop.post(later -> decided(later, slot, lease, refusal)));
        return false;
    }

    private void decided(Transaction transaction, Slot slot, Lease lease, @Nullable Throwable refusal) {
        if (slot.lease != lease || suspended) {
            return;
        }
        if (refusal != null) {
            apply(transaction, slot.key(), new SessionEvent.LanesRefused(Reason.Code.DEADLOCK.because(String.valueOf(refusal.getMessage()))));
        } else if (claims.mayStart(slot)) {
            apply(transaction, slot.key(), granted);
        } else {
            reclaim(transaction, slot);
        }
    }

    private CompletableFuture<Void> report(LiveRun run, List<Change> writes, List<SessionEvent> reported) {
        return loop.settle(transaction -> {
            // This is the lease check: once another run or none is in the slot, nothing of this one gets through.
            Slot slot = slots.get(run.session());
            if (slot != null && slot.live == run && !suspended) {
                writes.forEach(transaction::write);
                reported.forEach(event -> apply(transaction, run.session(), event));
            }
        });
    }

    private Slot slot(Transaction transaction, String key) {
        Slot known = slots.get(key);
        if (known != null) {
            return known;
        }
        Slot loaded = store.session(key)
                .map(record -> new Slot(record, true))
                .orElseGet(() -> new Slot(freshConversation(key, QueueOverride.NONE), false));
        slots.put(key, loaded);
        transaction.onRollback(() -> slots.remove(key));
        transaction.afterCommit(() -> settle(loaded));
        Leftover left = leftovers.get(key);
        if (left != null) {
            restore(transaction, loaded, left);
        }
        return loaded;
    }

    /** Brings the timer, the run's hint and the slot itself in line with the committed state. */
    private void settle(Slot slot) {
        long wakeAt = slot.state.pace().wakeAt();
        if (wakeAt != slot.timerAt) {
            slot.timer.cancel();
            slot.timerAt = wakeAt;
            slot.timer = wakeAt == Moment.NEVER
                    ? Timekeeper.Timer.NONE
                    : time.after(Math.max(0, wakeAt - time.now()), () -> loop.post(later -> tick(later, slot)));
        }
        if (slot.live != null) {
            slot.live.setSteersPending(slot.state.hasSteers());
        }
        if (slot.state.isIdle()) {
            slots.remove(slot.key(), slot);
        }
    }

    void tick(Transaction transaction, Slot slot) {
        if (slots.get(slot.key()) == slot && !suspended) {
            // A timer can fire a moment early, and must then be set again for the same instant.
            slot.timerAt = Long.MIN_VALUE;
            apply(transaction, slot.key(), new SessionEvent.Tick());
        }
    }

    private Moment moment() {
        return new Moment(time.now(), time.wallClock());
    }
}

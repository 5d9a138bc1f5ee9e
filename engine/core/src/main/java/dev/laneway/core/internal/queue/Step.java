package dev.laneway.core.internal.queue;

import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageProgress;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.MessageStatus;
import dev.laneway.core.message.Mode;
import dev.laneway.core.message.Origin;
import dev.laneway.core.message.Reason;
import dev.laneway.core.message.Utterance;
import dev.laneway.core.store.Change;
import dev.laneway.core.store.SessionRecord;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The working copy of a session while one event is applied. Every change to a message's progress goes through here, so
 * that none is made without being stored and reported.
 */
final class Step {
    final long now;
    final long wallClock;
    final List<Entry> waiting;
    final List<Entry> folded;
    final Map<Long, Long> albums;
    final Map<Origin, Long> lastDrops;
    SessionRecord record;

    @Nullable
    Run run;

    @Nullable
    Message claim;

    long quietUntil;
    long windowMs;
    long turnSince;
    long steerSince;
    long wakeAt = Moment.NEVER;

    private final List<Change> changes = new ArrayList<>();
    private final List<Utterance> utterances = new ArrayList<>();
    private final List<Effect> effects = new ArrayList<>();
    private final Set<Mode> modes = EnumSet.noneOf(Mode.class);
    private final boolean hadLines;
    private boolean queueMoved;

    Step(SessionState state, Moment moment) {
        now = moment.now();
        wallClock = moment.wallClock();
        record = state.record();
        waiting = new ArrayList<>(state.waiting());
        modes.addAll(state.modes());
        folded = new ArrayList<>(state.folded());
        hadLines = !folded.isEmpty();
        run = state.run();
        claim = state.claim();
        lastDrops = new HashMap<>(state.lastDrops());
        albums = new HashMap<>(state.pace().albums());
        albums.values().removeIf(completeAt -> completeAt <= now);
        quietUntil = state.pace().quietUntil();
        windowMs = state.pace().windowMs();
        turnSince = state.pace().turnSince();
        steerSince = state.pace().steerSince();
    }

    Transition finish() {
        if (queueMoved && !waiting.isEmpty()) {
            effects.add(new Effect.QueueMoved());
        }
        Pace pace = new Pace(quietUntil, windowMs, turnSince, steerSince, Map.copyOf(albums), wakeAt);
        SessionState state = new SessionState(
                record,
                Collections.unmodifiableList(waiting),
                waiting.isEmpty() ? Set.of() : Set.copyOf(modes),
                List.copyOf(folded),
                run,
                claim,
                pace,
                Map.copyOf(lastDrops));
        return new Transition(state, changes, utterances, effects);
    }

    boolean nothingWaits() {
        return waiting.isEmpty() && folded.isEmpty();
    }

    /** If not, the next turn begins with the same message as before this event. */
    boolean mayHaveNewHead() {
        return queueMoved || hadLines || !folded.isEmpty() || mayHold(Mode.INTERRUPT);
    }

    /** If not, no waiting message has this mode. */
    boolean mayHold(Mode mode) {
        return modes.contains(mode);
    }

    void enqueue(Entry entry) {
        waiting.add(entry);
        modes.add(entry.message().mode());
    }

    void write(Change change) {
        changes.add(change);
    }

    void say(Utterance utterance) {
        utterances.add(utterance);
    }

    void perform(Effect effect) {
        effects.add(effect);
    }

    /** Stores a new message. */
    Entry add(Entry entry, int position) {
        write(new Change.AddMessage(entry));
        return report(entry, position);
    }

    /** Gives a message that is not in the queue a new progress. */
    Entry move(Entry entry, MessageProgress progress) {
        Entry moved = entry.with(progress);
        write(new Change.MoveMessage(moved));
        return report(moved, 0);
    }

    /** Gives a message a new progress and leaves it in its place. */
    void moveInQueue(int index, MessageProgress progress) {
        Entry moved = waiting.get(index).with(progress);
        waiting.set(index, moved);
        // An unconfirmed steer is still waiting as far as a restart is concerned.
        if (progress.state() != MessageState.STEERING) {
            write(new Change.MoveMessage(moved));
        }
        report(moved, index + 1);
    }

    void end(Entry entry, MessageState outcome, Reason reason) {
        move(entry, entry.progress().ended(outcome, reason));
    }

    /** The messages that have got this outcome so far. */
    List<Entry> ended(MessageState outcome) {
        return Transition.ended(effects, outcome);
    }

    /** Takes the matching messages out of the queue, oldest first. */
    List<Entry> dequeue(Predicate<Entry> matches) {
        List<Entry> taken = new ArrayList<>();
        queueMoved |= waiting.removeIf(entry -> matches.test(entry) && taken.add(entry));
        return taken;
    }

    /** Takes out messages that stand next to each other, without looking at those behind them. */
    void dequeueAdjacent(List<Entry> entries) {
        if (!entries.isEmpty()) {
            int first = waiting.indexOf(entries.getFirst());
            waiting.subList(first, first + entries.size()).clear();
            queueMoved = true;
        }
    }

    Entry report(Entry entry, int position) {
        if (entry.state().isOutcome()) {
            entry.message().content().files().forEach(file -> write(new Change.RemoveFile(file.id())));
        }
        perform(new Effect.Report(new MessageStatus(entry, position)));
        return entry;
    }
}

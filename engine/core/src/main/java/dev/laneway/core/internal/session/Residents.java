package dev.laneway.core.internal.session;

import dev.laneway.core.internal.commit.Numbers;
import dev.laneway.core.internal.queue.SessionState;
import dev.laneway.core.message.Details;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageText;
import dev.laneway.core.store.Change;
import dev.laneway.core.time.Timekeeper;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which of a shard's sessions are in memory, what they take there, and how those that are not come back. One that has work
 * and is not in memory always has either a place in the {@link Reserve} or a timer here.
 */
final class Residents {
    private static final int SESSION_BYTES = 1800;
    private static final int MESSAGE_BYTES = 200;

    /** An attribute, a part or a time of sending, without its text. */
    private static final int DETAIL_BYTES = 96;

    /** A queue this deep is slow to read again for each message, so it stays in memory for longer. */
    private static final int DEEP = 16;

    final Reserve reserve = new Reserve(this::pressure);
    final Backlog.Counts counts = new Backlog.Counts();

    /** Taken out of the reserve, and about to be loaded. */
    final Set<String> called = new LinkedHashSet<>();

    private final Map<String, LoadedSession> loaded = new LinkedHashMap<>();
    private final Map<Long, Sleeper> sleeping = new HashMap<>();
    private final long budget;
    private long messageBytes;
    private long loadedMessages;

    Residents(MemoryBudget budget) {
        this.budget = budget.bytes();
    }

    @Nullable
    LoadedSession find(String key) {
        return loaded.get(key);
    }

    /** Longest loaded first. */
    Collection<LoadedSession> all() {
        return loaded.values();
    }

    /** The sessions that have work. One in the reserve that is loaded as well counts once. */
    long busy() {
        return loaded.values().stream()
                        .filter(session -> !session.isInReserve && !called.contains(session.key()))
                        .count()
                + called.size()
                + reserve.size()
                + sleeping.size();
    }

    /** Adds a session, and returns whether it was asleep. Its messages are in the backlog's counts already. */
    boolean add(LoadedSession session, Stream<Entry> open) {
        loaded.put(session.key(), session);
        open.forEach(entry -> weigh(session, entry.message(), 1));
        Sleeper sleeper = sleeping.isEmpty() ? null : sleeping.remove(Fingerprints.of(session.key()));
        if (sleeper != null) {
            sleeper.alarm.cancel();
        }
        return sleeper != null;
    }

    /** The number of a message of each session that has work and may not be in memory, for a listing. */
    LongStream elsewhere() {
        return LongStream.concat(reserve.numbers(), sleeping.values().stream().mapToLong(Sleeper::number));
    }

    /** About how many messages are not in memory, not counting each session's first. */
    long unloadedDepth() {
        return counts.messages() - loadedMessages - reserve.size();
    }

    /** Must follow the end of a session's last message, or its place in the reserve would go on counting. */
    void vacatePlace(LoadedSession session, SessionState before, Numbers numbers) {
        if (!called.remove(session.key()) && session.isInReserve) {
            before.open()
                    .findFirst()
                    .map(first -> first.message().handling().lanes().getFirst())
                    .ifPresent(lane -> reserve.vacate(session.key(), lane, numbers.upcoming()));
        }
        session.isInReserve = false;
    }

    /** Counts what a change opens or ends. */
    void track(LoadedSession session, Change change) {
        if (change instanceof Change.AddMessage(Entry entry) && !entry.state().isOutcome()) {
            count(session, entry.message(), 1);
        } else if (change instanceof Change.MoveMessage(Entry entry)
                && entry.state().isOutcome()) {
            count(session, entry.message(), -1);
        } else if (change instanceof Change.AmendMessage(Message before, Message after)) {
            count(session, before, -1);
            count(session, after, 1);
        }
    }

    /** Whether memory is so short that this session should not stay, if it only waits. */
    boolean hasNoRoomFor(LoadedSession session) {
        return session.backlog.messages() > DEEP ? bytes() > budget : pressure() != Reserve.Pressure.NONE;
    }

    /** Whether a session that cannot be unloaded has grown past what memory holds. */
    boolean isOverfull(LoadedSession session) {
        return session.backlog.messages() > DEEP
                && !session.isInReserve
                && bytes() > Math.max(budget + budget / 4, 64 << 20);
    }

    void remove(LoadedSession session) {
        if (loaded.remove(session.key(), session)) {
            messageBytes -= session.bytes;
            loadedMessages -= session.backlog.messages();
            session.timer.cancel();
        }
    }

    /** Unloads a session until the alarm loads it again. */
    void sleep(LoadedSession session, Timekeeper.Timer alarm) {
        remove(session);
        sleeping.put(
                Fingerprints.of(session.key()),
                new Sleeper(
                        session.key(),
                        alarm,
                        session.state.pace().wakeAt(),
                        session.state.open().findFirst().orElseThrow().number(),
                        session.state.waiting().size()));
    }

    Collection<Sleeper> sleepers() {
        return sleeping.values();
    }

    void cancelTimers() {
        loaded.values().forEach(session -> session.timer.cancel());
        sleeping.values().forEach(sleeper -> sleeper.alarm.cancel());
    }

    private void count(LoadedSession session, Message message, int sign) {
        Amount amount = Amount.of(message.content());
        counts.add(message.origin().owner(), sign > 0 ? amount : amount.negated());
        weigh(session, message, sign);
    }

    private static long weight(Details details) {
        return DETAIL_BYTES * (details.attributes().size() + details.parts().size() + (details.sentAt() == 0 ? 0L : 1L))
                + 2 * details.attributesLength();
    }

    private void weigh(LoadedSession session, Message message, int sign) {
        Amount amount = Amount.of(message.content());
        session.backlog = session.backlog.plus(sign > 0 ? amount : amount.negated());
        long bytes = MESSAGE_BYTES * (1L + message.content().files().size())
                + message.id().length()
                + weight(message.content().details())
                + 2 * Math.min(message.content().textBytes(), MessageText.SHORT);
        session.bytes += sign * bytes;
        messageBytes += sign * bytes;
        loadedMessages += sign;
    }

    private long bytes() {
        return messageBytes + (long) SESSION_BYTES * loaded.size();
    }

    private Reserve.Pressure pressure() {
        // Deep queues are left out of the second test, or they would keep each new owner behind all the old ones.
        if ((long) SESSION_BYTES * loaded.size() > budget / 2 || bytes() > budget) {
            return Reserve.Pressure.SEVERE;
        }
        return bytes() > budget / 4 ? Reserve.Pressure.SOME : Reserve.Pressure.NONE;
    }

    /**
     * A session that is left in the store until a certain time.
     *
     * @param number of its first open message
     */
    record Sleeper(String key, Timekeeper.Timer alarm, long wakeAt, long number, int waiting) {}
}

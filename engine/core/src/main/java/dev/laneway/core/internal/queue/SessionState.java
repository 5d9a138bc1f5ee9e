package dev.laneway.core.internal.queue;

import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.Mode;
import dev.laneway.core.message.Origin;
import dev.laneway.core.store.SessionRecord;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A session between two events.
 *
 * @param waiting oldest first, with the steers that the run has not yet confirmed; {@code cap} bounds this list
 * @param modes those of the messages queued since the queue was last empty, so that a deep queue is not searched for a
 *     mode that it cannot hold
 * @param folded the lines of every route's summary, oldest first
 * @param claim the message for which the session has asked for lanes, while it waits for them or holds them
 * @param lastDrops when each sender last lost a message to overflow, so that a burst gets one notice
 */
public record SessionState(
        SessionRecord record,
        List<Entry> waiting,
        Set<Mode> modes,
        List<Entry> folded,
        @Nullable Run run,
        @Nullable Message claim,
        Pace pace,
        Map<Origin, Long> lastDrops) {

    public static SessionState idle(SessionRecord record) {
        return new SessionState(record, List.of(), Set.of(), List.of(), null, null, Pace.REST, Map.of());
    }

    /** An idle session is all in the store, and need not be kept in memory. */
    public boolean isIdle() {
        return run == null && waiting.isEmpty() && folded.isEmpty();
    }

    public boolean claimsLanes() {
        return claim != null;
    }

    /** Every message that has no outcome yet: the run's, then the summaries' lines, then the queue. */
    public Stream<Entry> open() {
        List<Entry> running = run == null ? List.of() : run.entries();
        List<Entry> offeredLines =
                run == null || run.offer() == null ? List.of() : run.offer().lines();
        return Stream.of(running, offeredLines, folded, waiting).flatMap(List::stream);
    }

    /** Whether the live run would get a batch if it asked now. */
    public boolean hasSteers() {
        return pace.steerSince() != Moment.NEVER;
    }
}

package dev.laneway.core.internal.records;

import dev.laneway.core.internal.delivery.Outbox;
import dev.laneway.core.internal.inbox.Inboxes;
import dev.laneway.core.internal.post.Posts;
import dev.laneway.core.internal.session.SessionServices;
import dev.laneway.core.internal.shard.SessionEndings;
import dev.laneway.core.internal.trace.TurnedAwayLog;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.QueueOverride;
import dev.laneway.core.message.SessionKey;
import dev.laneway.core.message.StoredReply;
import dev.laneway.core.store.HistoryItem;
import dev.laneway.core.store.SessionRecord;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Collectors;

/**
 * Deletes what is older than a time. A runtime cannot forget a part of a conversation, so one that has anything so old is
 * ended first.
 */
final class Retention {
    /** An agent should not lose its memory in the middle of an exchange. */
    private static final long QUIET_MS = Duration.ofHours(1).toMillis();

    /** For how long a conversation that is never quiet may outlast its time. */
    private static final long PATIENCE_MS = Duration.ofDays(1).toMillis();

    private final SessionServices node;
    private final SessionEndings endings;
    private final History history;
    private final Outbox outbox;
    private final Inboxes inboxes;
    private final TurnedAwayLog turnedAway;

    @Inject
    Retention(
            SessionServices node,
            SessionEndings endings,
            History history,
            Outbox outbox,
            Inboxes inboxes,
            TurnedAwayLog turnedAway) {
        this.node = node;
        this.endings = endings;
        this.history = history;
        this.outbox = outbox;
        this.inboxes = inboxes;
        this.turnedAway = turnedAway;
    }

    /** Blocks. */
    void deleteBefore(long cutOff) {
        node.endedConversations.endAbandoned();
        outbox.discardIf(reply -> reply.createdAt() < cutOff);
        inboxes.discardIf(event -> event.setAside() && event.receivedAt().toEpochMilli() < cutOff);
        turnedAway.forgetBefore(cutOff);
        history.commit(transaction -> new Posts(node.store, node.numbers, node.time).forgetBefore(transaction, cutOff));

        for (List<HistoryItem> page : history.pages(null, 0)) {
            List<HistoryItem> old =
                    page.stream().filter(item -> timeOf(item) < cutOff).toList();
            // Numbers rise with time. Only a whole page says so for sure, since the clock may have been wrong for a
            // while.
            if (old.isEmpty()) {
                return;
            }
            Map<String, List<HistoryItem>> bySession = old.stream()
                    .filter(item -> !(item instanceof HistoryItem.Asked(Entry entry))
                            || entry.state().isOutcome())
                    .collect(Collectors.groupingBy(History::sessionOf));
            bySession.entrySet().removeIf(of -> !endConversation(of.getKey(), of.getValue(), cutOff));
            history.delete(bySession.values().stream().flatMap(List::stream).toList());
            bySession.keySet().stream().filter(this::hasNothingToKeep).forEach(endings::removeIfEmpty);
        }
    }

    /** Returns whether no runtime is left with a copy of these items. */
    private boolean endConversation(String session, List<HistoryItem> old, long cutOff) {
        SessionRecord record = node.store.session(session).orElse(null);
        if (record == null || old.getLast().number() < record.since()) {
            return true;
        }
        boolean isOverdue = timeOf(old.getFirst()) < cutOff - PATIENCE_MS;
        return endings.renew(
                record, isOverdue ? OptionalLong.empty() : OptionalLong.of(node.time.wallClock() - QUIET_MS));
    }

    /** A task's session goes with its task. */
    private boolean hasNothingToKeep(String session) {
        return SessionKey.taskOf(session).isEmpty()
                && node.store
                        .session(session)
                        .filter(record -> record.override().equals(QueueOverride.NONE))
                        .isPresent();
    }

    private static long timeOf(HistoryItem item) {
        return switch (item) {
            case HistoryItem.Asked(Entry entry) -> entry.message().admittedAt();
            case HistoryItem.Said(StoredReply reply) -> reply.at();
        };
    }
}

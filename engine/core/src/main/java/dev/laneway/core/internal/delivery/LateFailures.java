package dev.laneway.core.internal.delivery;

import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.internal.commit.CommitLoop;
import dev.laneway.core.internal.commit.Commits;
import dev.laneway.core.internal.documents.Documents;
import dev.laneway.core.internal.event.EventStream;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Excerpts;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.StoredReply;
import dev.laneway.core.message.Utterance;
import dev.laneway.core.store.Change;
import dev.laneway.core.store.HistoryItem;
import dev.laneway.core.store.Store;
import dev.laneway.core.store.StoreException;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.sdk.channel.ChannelEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sets aside the replies that a platform took and then failed to deliver.
 *
 * <p>Only its route's sender may change an entry that is on its way, and a report can come before that has finished. So a
 * report is stored first, and settled once the entry no longer waits.
 */
final class LateFailures {
    private static final Logger LOG = LoggerFactory.getLogger(LateFailures.class);

    /** How far back in a session's history a reply is looked for. */
    private static final int HISTORY_ITEMS = 10_000;

    private static final int HISTORY_CHARACTERS = 32 << 20;

    /** Held while an entry that is set aside is changed. */
    final ReentrantLock lock = new ReentrantLock();

    private final Store store;
    private final OutboxStore stored;
    private final Documents<Report> reports;
    private final Commits commits;
    private final EventStream events;
    private final Timekeeper time;
    private final Map<Long, Report> unsettled = new ConcurrentHashMap<>();

    LateFailures(Store store, OutboxStore stored, Commits commits, EventStream events, Timekeeper time) {
        this.store = store;
        this.stored = stored;
        this.reports = new Documents<>(store, "outbox-failures", Report.class);
        this.commits = commits;
        this.events = events;
        this.time = time;
    }

    void restore(Predicate<String> isOwn) {
        for (Report report : reports.all()) {
            if (isOwn.test(report.channel())) {
                unsettled.put(report.key().number(), report);
                settle(report.key().number());
            }
        }
    }

    void report(String channel, ChannelEvent.SendFailed failure) {
        String detail = Excerpts.oneLine(failure.detail(), 300);
        SendKey key = SendKey.parse(failure.idempotencyKey()).orElse(null);
        if (key == null) {
            logUnknown(channel, detail);
            return;
        }
        lock.lock();
        try {
            Report earlier = unsettled.get(key.number());
            if (earlier == null || key.chunk() < earlier.key().chunk()) {
                Report report = new Report(channel, key, detail);
                CommitLoop.await(commits.attempt(
                        transaction -> transaction.write(reports.put(Documents.key(key.number()), report))));
                unsettled.put(key.number(), report);
            }
            settle(key.number());
        } finally {
            lock.unlock();
        }
    }

    /** Must follow each commit in which an entry ceases to wait. */
    void settle(long number) {
        if (!unsettled.containsKey(number)) {
            return;
        }
        lock.lock();
        try {
            Report report = unsettled.get(number);
            if (report != null && stored.load(number).isEmpty()) {
                setAside(report);
                unsettled.remove(number);
            }
        } catch (StoreException e) {
            // The report is stored, so the next start settles it.
            LOG.warn("Reply {} is undelivered, and is not listed as such yet: {}", number, e.getMessage());
        } finally {
            lock.unlock();
        }
    }

    private void setAside(Report report) {
        SendKey key = report.key();
        PendingSend found = stored.findUndelivered(key.number())
                .or(() -> fromHistory(key))
                .filter(pending -> pending.entry.route().channel().equals(report.channel()))
                .orElse(null);
        List<Change> changes = new ArrayList<>(List.of(reports.remove(Documents.key(key.number()))));
        if (found != null) {
            // Under new keys, or the platform would take a retry for the send that it already has.
            OutboxEntry entry = found.entry.createdAnew(time.wallClock());
            changes.addAll(stored.comingBack(
                    entry,
                    found.progress
                            .backTo(key.chunk())
                            .givenUp("The platform could not deliver it. " + report.detail())));
        }
        CommitLoop.await(commits.attempt(transaction -> changes.forEach(transaction::write)));
        if (found == null) {
            logUnknown(report.channel(), report.detail());
        } else {
            LOG.warn(
                    "Reply {} on {} is undelivered: {} It can be retried.",
                    key.number(),
                    report.channel(),
                    report.detail());
            events.publish(new EngineEvent.Delivery(
                    found.entry.route(), key.number(), EngineEvent.Delivery.Result.UNDELIVERED));
        }
    }

    private Optional<PendingSend> fromHistory(SendKey key) {
        return store.message(key.about())
                .map(Entry::message)
                .filter(about -> about.origin().viaOutbox())
                .flatMap(about -> replyTo(about, key))
                .map(reply -> OutboxEntry.of(key.number(), reply, key.createdAt()))
                .map(entry -> new PendingSend(entry, Progress.sentUpTo(key.chunk())));
    }

    private Optional<Utterance> replyTo(Message about, SendKey key) {
        for (HistoryItem item : store.history(about.session(), key.number(), HISTORY_ITEMS, HISTORY_CHARACTERS)) {
            // A key that is older than the reply comes from a store that has been deleted.
            if (item instanceof HistoryItem.Said(StoredReply reply)
                    && reply.number() == key.number()
                    && reply.at() <= key.createdAt()) {
                return Optional.of(Utterance.of(reply.kind(), about, reply.parts()));
            }
        }
        return Optional.empty();
    }

    private static void logUnknown(String channel, String detail) {
        LOG.warn("A send on {} failed, and is no reply that the history has: {}", channel, detail);
    }

    record Report(String channel, SendKey key, String detail) {}
}

package dev.laneway.core.internal.delivery;

import dev.laneway.core.api.OutboxAdmin;
import dev.laneway.core.api.OutboxItem;
import dev.laneway.core.internal.commit.CommitLoop;
import dev.laneway.core.internal.commit.Transaction;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.RunId;
import dev.laneway.core.message.Utterance;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.runtime.TurnMessage;
import jakarta.inject.Inject;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Replies on their way to channels. One is stored with whatever caused it, and removed once the platform has it all. */
@Singleton
public final class Outbox implements OutboxAdmin {
    private final OutboxStore stored;
    private final RouteSenders senders;
    private final Provider<DeliverySettings> settings;
    private final Timekeeper time;
    private final ReentrantLock retrying = new ReentrantLock();

    @Inject
    Outbox(OutboxStore stored, RouteSenders senders, Provider<DeliverySettings> settings, Timekeeper time) {
        this.stored = stored;
        this.senders = senders;
        this.settings = settings;
        this.time = time;
    }

    /** Takes up what an earlier process left. Each route begins once its channel is connected. */
    public void restore() {
        senders.connections.onConnect(senders::wakeAll);
        stored.scanWaiting(pending -> {
            senders.update(pending.entry.route(), sender -> sender.add(pending, null, 0));
            return true;
        });
    }

    public void add(Transaction transaction, long number, Utterance utterance) {
        Message about = utterance.about();
        boolean urgent = utterance.kind() == Utterance.Kind.COMMAND;
        OutboxEntry entry = new OutboxEntry(
                number,
                about.route(),
                OutboxEntry.partsOf(utterance.text()),
                threadedUnder(about, utterance.kind()),
                urgent,
                time.wallClock());
        add(transaction, entry, utterance.run(), utterance.part());
    }

    /** Adds a text that belongs to no session. */
    public void add(Transaction transaction, long number, Route route, String text) {
        add(
                transaction,
                new OutboxEntry(number, route, OutboxEntry.partsOf(text), null, false, time.wallClock()),
                null,
                0);
    }

    private void add(Transaction transaction, OutboxEntry entry, @Nullable RunId run, int part) {
        stored.add(transaction, entry);
        PendingSend pending = new PendingSend(entry, Progress.none(entry.createdAt()));
        transaction.afterCommit(() -> senders.update(entry.route(), sender -> sender.add(pending, run, part)));
    }

    /** A reply points at its message where that is not obvious: in a group, and for a notice. */
    static @Nullable String threadedUnder(Message about, Utterance.Kind kind) {
        boolean wanted = about.origin().group() || kind == Utterance.Kind.NOTICE;
        return wanted && about.origin().role() == TurnMessage.Role.USER ? about.id() : null;
    }

    /** How a run's answer is shown while it is written. Asks the channel, so it must not run on the commit loop. */
    public ReplyStream stream(Message lead, RunId run) {
        Streaming wanted = lead.origin().viaOutbox() && lead.origin().role() == TurnMessage.Role.USER
                ? settings.get().streaming(lead.route().channel())
                : Streaming.OFF;
        return new ReplyStream(wanted, lead, run, senders);
    }

    @Override
    public List<OutboxItem> list(int limit) {
        List<OutboxItem> items = new ArrayList<>();
        Predicate<PendingSend> collect =
                pending -> items.add(item(pending.entry, pending.progress)) && items.size() < limit;
        if (limit > 0 && stored.scanWaiting(collect)) {
            stored.scanUndelivered(collect);
        }
        return items;
    }

    private static OutboxItem item(OutboxEntry entry, Progress progress) {
        String text = entry.asText();
        boolean cut = text.codePointCount(0, text.length()) > OutboxItem.TEXT_LENGTH;
        return new OutboxItem(
                entry.number(),
                entry.route(),
                cut ? text.substring(0, text.offsetByCodePoints(0, OutboxItem.TEXT_LENGTH)) : text,
                progress.sent(),
                progress.undelivered(),
                progress.problem(),
                Instant.ofEpochMilli(entry.createdAt()));
    }

    @Override
    public boolean retry(long id) {
        retrying.lock();
        try {
            Optional<PendingSend> found = stored.findUndelivered(Math.max(0, id));
            found.ifPresent(pending -> {
                pending.progress = pending.progress.retried(time.wallClock());
                CommitLoop.await(stored.move(pending.entry, pending.progress));
                senders.update(pending.entry.route(), sender -> sender.add(pending, null, 0));
            });
            return found.isPresent();
        } finally {
            retrying.unlock();
        }
    }

    /** Completes once everything that can be sent without waiting has been. */
    public CompletableFuture<Void> flushed() {
        return senders.whenIdle();
    }

    /** Starts no more sends. What is left stays stored. */
    public void close() {
        senders.close();
    }
}

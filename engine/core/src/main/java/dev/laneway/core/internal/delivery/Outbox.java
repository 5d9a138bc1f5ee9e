package dev.laneway.core.internal.delivery;

import dev.laneway.core.api.OutboxAdmin;
import dev.laneway.core.api.OutboxItem;
import dev.laneway.core.internal.commit.CommitLoop;
import dev.laneway.core.internal.commit.Commits;
import dev.laneway.core.internal.commit.Numbers;
import dev.laneway.core.internal.commit.Transaction;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.ReplyPart;
import dev.laneway.core.message.RunId;
import dev.laneway.core.message.Utterance;
import dev.laneway.core.store.StoreException;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.runtime.TurnMessage;
import jakarta.inject.Inject;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Replies on their way to channels. One is stored with whatever caused it, and removed once the platform has it all. */
@Singleton
public final class Outbox implements OutboxAdmin {
    private final OutboxStore stored;
    private final RouteSenders senders;
    private final Provider<DeliverySettings> settings;
    private final Timekeeper time;
    private final LateFailures failures;
    private final ReplyFiles files;
    private final Commits commits;
    private final Numbers numbers;

    @Inject
    Outbox(
            OutboxStore stored,
            RouteSenders senders,
            Provider<DeliverySettings> settings,
            Timekeeper time,
            LateFailures failures,
            ReplyFiles files,
            Commits commits,
            Numbers numbers) {
        this.failures = failures;
        this.files = files;
        this.commits = commits;
        this.numbers = numbers;
        this.stored = stored;
        this.senders = senders;
        this.settings = settings;
        this.time = time;
    }

    /** Takes up what an earlier process left. Each route begins once its channel is connected. */
    public void restore() {
        failures.restore();
        files.sweep();
        senders.connections.onConnect(senders::wakeAll);
        stored.scanWaiting(pending -> {
            senders.update(pending.entry.route(), sender -> sender.add(pending, null, 0));
            return true;
        });
    }

    /** Adds a reply that the history has under this number and this time. */
    public void add(Transaction transaction, long number, Utterance utterance, long at) {
        add(transaction, OutboxEntry.of(number, utterance, at), utterance.run(), utterance.part());
    }

    /** Adds a text that belongs to no session. */
    public void add(Transaction transaction, long number, Route route, String text) {
        add(transaction, number, route, new ReplyPart.Text(text));
    }

    /** Adds the copy of a question, in a commit of its own. Never blocks. */
    public void post(Route route, ReplyPart.Question question) {
        CompletableFuture<Void> unused = commits.post(transaction -> add(transaction, numbers.next(), route, question));
    }

    private void add(Transaction transaction, long number, Route route, ReplyPart part) {
        add(
                transaction,
                new OutboxEntry(number, route, List.of(part), Threading.NONE, 0, false, time.wallClock()),
                null,
                0);
    }

    /**
     * Lists a reply as undelivered, once the rest of it has been tried. Blocks until the report is stored.
     *
     * @throws StoreException if it could not be
     */
    public void reportFailed(String channel, ChannelEvent.SendFailed failure) {
        failures.report(channel, failure);
    }

    private void add(Transaction transaction, OutboxEntry entry, @Nullable RunId run, int part) {
        stored.add(transaction, entry);
        PendingSend pending = new PendingSend(entry, Progress.none(entry.createdAt()));
        transaction.afterCommit(() -> senders.update(entry.route(), sender -> sender.add(pending, run, part)));
    }

    /**
     * How a run's answer is shown while it is written. Asks the channel, so it must not run on the commit loop.
     *
     * @param mayStream false if only finished messages may be shown
     */
    public ReplyStream stream(Message lead, RunId run, boolean mayStream) {
        Streaming wanted =
                mayStream && lead.origin().viaOutbox() && lead.origin().role() == TurnMessage.Role.USER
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

    @Override
    public List<OutboxItem> undelivered(int limit) {
        List<OutboxItem> items = new ArrayList<>();
        if (limit > 0) {
            stored.scanUndelivered(pending -> items.add(item(pending.entry, pending.progress)) && items.size() < limit);
        }
        return items;
    }

    @Override
    public Counts counts() {
        return stored.counts();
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
        failures.lock.lock();
        try {
            Optional<PendingSend> found = stored.findUndelivered(Math.max(0, id));
            found.ifPresent(pending -> {
                pending.progress = pending.progress.retried(time.wallClock());
                CommitLoop.await(stored.move(pending.entry, pending.progress));
                senders.update(pending.entry.route(), sender -> sender.add(pending, null, 0));
            });
            return found.isPresent();
        } finally {
            failures.lock.unlock();
        }
    }

    @Override
    public int retryAll() {
        List<Long> numbers = new ArrayList<>();
        stored.scanUndelivered(pending -> numbers.add(pending.entry.number()));
        return (int) numbers.reversed().stream().filter(this::retry).count();
    }

    @Override
    public boolean discard(long id) {
        Optional<PendingSend> found = find(Math.max(0, id));
        // Without the lock, which a sender takes at the end of its try.
        found.ifPresent(pending -> senders.withdraw(pending.entry));
        failures.lock.lock();
        try {
            found = found.flatMap(pending -> find(id));
            found.ifPresent(this::discard);
            return found.isPresent();
        } finally {
            failures.lock.unlock();
        }
    }

    @Override
    public boolean discardWaiting(long id) {
        return stored.load(Math.max(0, id)).isPresent() && discard(id);
    }

    @Override
    public boolean discardUndelivered(long id) {
        failures.lock.lock();
        try {
            Optional<PendingSend> found = stored.findUndelivered(Math.max(0, id));
            found.ifPresent(this::discard);
            return found.isPresent();
        } finally {
            failures.lock.unlock();
        }
    }

    private void discard(PendingSend pending) {
        try {
            stored.discard(pending.entry);
        } catch (StoreException e) {
            if (!pending.progress.undelivered()) {
                senders.update(pending.entry.route(), sender -> sender.add(pending, null, 0));
            }
            throw e;
        }
    }

    /** It may be given up on, or retried, between two reads. */
    private Optional<PendingSend> find(long number) {
        return stored.load(number).or(() -> stored.findUndelivered(number)).or(() -> stored.load(number));
    }

    /** As {@link #discard(long)} for each reply that matches. */
    public void discardIf(Predicate<Held> matches) {
        List<Long> numbers = new ArrayList<>();
        Predicate<PendingSend> collect =
                pending -> !matches.test(Held.of(pending.entry)) || numbers.add(pending.entry.number());
        stored.scanWaiting(collect);
        stored.scanUndelivered(collect);
        // The last in a line first, so that none is let through by the removal of the one before it.
        numbers.stream().sorted(Comparator.reverseOrder()).forEach(this::discard);
    }

    /** Why the last try of a reply failed; empty if none did. */
    public String problemOf(long number) {
        return stored.progressOf(number).map(Progress::problem).orElse("");
    }

    /** Completes once everything that can be sent without waiting has been. */
    public CompletableFuture<Void> flushed() {
        return senders.whenIdle();
    }

    /** Starts no more sends. What is left stays stored. */
    public void close() {
        senders.close();
    }

    /**
     * What the outbox knows of a reply, without its text.
     *
     * @param about the number of a message of its session; zero if it names none
     * @param question the id of the question that it asks, if any
     */
    public record Held(long number, Route route, long about, long createdAt, Optional<String> question) {
        private static Held of(OutboxEntry entry) {
            return new Held(
                    entry.number(),
                    entry.route(),
                    entry.about(),
                    entry.createdAt(),
                    entry.parts().getFirst() instanceof ReplyPart.Question asked
                            ? Optional.of(asked.id())
                            : Optional.empty());
        }
    }
}

package dev.laneway.core.internal.delivery;

import dev.laneway.core.internal.commit.CommitLoop;
import dev.laneway.core.internal.commit.Commits;
import dev.laneway.core.internal.event.EventStream;
import dev.laneway.core.internal.question.Questions;
import dev.laneway.core.internal.time.Deadlines;
import dev.laneway.core.store.Store;
import dev.laneway.core.store.StoreException;
import dev.laneway.core.time.Threads;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.EditingChannel;
import jakarta.inject.Inject;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Sends stored replies, and makes every change to them after the commit that added them. A lone node has one of these for
 * all accounts. In a cluster there is one for each time that a node takes an account, and it commits under that epoch alone.
 */
public final class Sending implements ReplyStream.Previews {
    final OutboxStore stored;
    final RouteSenders senders;
    private final LateFailures failures;
    private final Timekeeper time;

    Sending(Commits commits, Services services) {
        time = services.time;
        stored = new OutboxStore(services.store, commits, services.files, time);
        failures = new LateFailures(services.store, stored, commits, services.events, time);
        ChunkSender chunks =
                new ChunkSender(stored, time, services.events, services.files, services.questions, failures);
        senders = new RouteSenders(services.connections, chunks, stored, commits, time, services.threads);
    }

    /** Takes up what an earlier owner of these accounts left. Each route begins once its channel is connected. */
    void restore(Predicate<String> isOwn, Predicate<OutboxEntry> comesLater) {
        failures.restore(isOwn);
        stored.scanEntries(entry -> {
            if (isOwn.test(entry.route().channel()) && !comesLater.test(entry)) {
                add(stored.withProgress(entry), 0, 0);
            }
            return true;
        });
    }

    /** See {@link RouteSender#add(PendingSend, long, int)}. */
    void add(PendingSend pending, long run, int part) {
        senders.update(pending.entry.route(), sender -> sender.add(pending, run, part));
    }

    /** Asks the channel. */
    ReplyStream.Pace paceAt(Route route) {
        return senders.connections
                .of(route)
                .map(connection -> new ReplyStream.Pace(
                        connection.is(EditingChannel.class),
                        connection
                                .editInterval(route, ReplyStream.DEFAULT_INTERVAL)
                                .toMillis()))
                .orElse(ReplyStream.Pace.UNKNOWN);
    }

    @Override
    public ShownPreview open(ShownPreview.Place place, Supplier<String> draft) {
        ShownPreview preview = new ShownPreview(place, draft, () -> senders.wake(place.route()));
        senders.update(place.route(), sender -> sender.add(preview));
        return preview;
    }

    @Override
    public void close(Route route, long run) {
        senders.update(route, sender -> sender.dropPreviews(preview -> preview.run == run));
    }

    /**
     * Lists a reply as undelivered, once the rest of it has been tried. Blocks until the report is stored.
     *
     * @throws StoreException if it could not be
     */
    public void reportFailed(String channel, ChannelEvent.SendFailed failure) {
        failures.report(channel, failure);
    }

    /** Blocks until it is stored. False if there is no such reply. */
    boolean carryOut(Order order, long number) {
        if (order == Order.DISCARD) {
            // Without the lock, which a sender takes at the end of its try.
            stored.find(number).ifPresent(pending -> senders.withdraw(pending.entry));
        }
        failures.lock.lock();
        try {
            Optional<PendingSend> found = order == Order.DISCARD ? stored.find(number) : stored.findUndelivered(number);
            found.ifPresent(order == Order.RETRY ? this::retry : this::discard);
            return found.isPresent();
        } finally {
            failures.lock.unlock();
        }
    }

    private void retry(PendingSend pending) {
        pending.progress = pending.progress.retried(time.wallClock());
        CommitLoop.await(stored.move(pending.entry, pending.progress));
        add(pending, 0, 0);
    }

    private void discard(PendingSend pending) {
        try {
            stored.discard(pending.entry);
        } catch (StoreException e) {
            if (!pending.progress.undelivered()) {
                add(pending, 0, 0);
            }
            throw e;
        }
    }

    /** What an operator can ask for one reply. */
    enum Order {
        RETRY,
        DISCARD,
        DISCARD_UNDELIVERED
    }

    record Services(
            Store store,
            ReplyFiles files,
            Questions questions,
            ChannelConnections connections,
            EventStream events,
            Deadlines deadlines,
            Timekeeper time,
            Threads threads) {
        @Inject
        Services {}
    }
}

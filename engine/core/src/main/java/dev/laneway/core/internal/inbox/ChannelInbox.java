package dev.laneway.core.internal.inbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.laneway.core.api.InboxAdmin;
import dev.laneway.core.internal.commit.CommitLoop;
import dev.laneway.core.internal.commit.Commits;
import dev.laneway.core.internal.commit.Transaction;
import dev.laneway.core.internal.plugin.Extension;
import dev.laneway.core.store.StoreException;
import dev.laneway.sdk.channel.ChannelAdapter;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.InboxEvent;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One channel's inbox, which outlasts its adapters. Events join their lines only after their commit, on the commit loop,
 * so a line's order is that of the store.
 */
public final class ChannelInbox {
    private static final Logger LOG = LoggerFactory.getLogger(ChannelInbox.class);

    /** Apart from the room for waiting events, so that what cannot be parsed never locks a chat out. */
    private static final Size MOST_SET_ASIDE = new Size(10_000, 128 << 20);

    private final String channel;
    private final Commits commits;
    private final Inboxes.Services services;
    private final Lock resolving = new ReentrantLock();
    private final Room room = new Room();
    private final AtomicBoolean refusing = new AtomicBoolean();

    // Guarded by this.
    private final Map<String, Line> lines = new LinkedHashMap<>();
    private final NavigableMap<Long, StoredEvent> setAside = new TreeMap<>();
    private Size setAsideSize = Size.NONE;
    private int waiting;
    private @Nullable Drain drain;

    ChannelInbox(String channel, Commits commits, Inboxes.Services services) {
        this.commits = commits;
        this.channel = channel;
        this.services = services;
    }

    /** As {@link dev.laneway.sdk.channel.Inbox#put(List)}. */
    public void put(List<InboxEvent> events) throws IOException, InterruptedException {
        List<InboxEvent> given = List.copyOf(events);
        if (given.isEmpty()) {
            return;
        }
        int[] bytes = given.stream()
                .mapToInt(event -> event.payload().getBytes(UTF_8).length)
                .toArray();
        Map<String, Size> wanted = new HashMap<>();
        for (int i = 0; i < bytes.length; i++) {
            wanted.merge(given.get(i).chat(), new Size(1, bytes[i]), Size::plus);
        }
        reserve(wanted);
        // A commit whose result was unknown may still have its effects, so those count the events anew.
        CompletableFuture<Boolean> stored = commits.attempt(transaction -> {
                    for (int i = 0; i < bytes.length; i++) {
                        add(transaction, given.get(i), bytes[i]);
                    }
                })
                .whenComplete((done, failure) -> wanted.forEach(room::release));
        try {
            stored.get();
        } catch (ExecutionException e) {
            throw new IOException(requireNonNull(e.getCause()).getMessage(), e);
        }
    }

    /** Hands the events to a channel that has started, until {@link #stopDraining}. */
    public synchronized void drainTo(Extension<ChannelAdapter> adapter, ChannelContext context) {
        Drain started = new Drain(this, adapter, context, services);
        drain = started;
        lines.values().forEach(started::begin);
    }

    /** Returns once nothing is being parsed or fetched any more. What was cut short is done again by the next adapter. */
    public void stopDraining() {
        Drain ending;
        synchronized (this) {
            ending = drain;
            drain = null;
        }
        if (ending != null) {
            ending.close();
        }
    }

    private void reserve(Map<String, Size> wanted) throws IOException {
        try {
            room.reserve(wanted, chat -> services.store().isKnown(channel, chat));
        } catch (StoreException e) {
            throw new IOException(e.getMessage(), e);
        } catch (IOException full) {
            if (!refusing.getAndSet(true)) {
                LOG.warn("The channel {} is refusing events. {} See: laneway inbox list", channel, full.getMessage());
            }
            throw full;
        }
    }

    private void add(Transaction transaction, InboxEvent event, int bytes) {
        StoredEvent stored = new StoredEvent(
                services.numbers().next(),
                channel,
                event.chat(),
                bytes,
                services.time().wallClock(),
                null);
        services.store().add(transaction, stored, event.payload());
        transaction.afterCommit(() -> remember(stored));
    }

    /** Takes an event that is in the store into memory. */
    synchronized void remember(StoredEvent event) {
        if (event.problem() != null) {
            setAside.put(event.number(), event);
            setAsideSize = setAsideSize.plus(Size.of(event));
            return;
        }
        room.take(event.chat(), Size.of(event));
        waiting++;
        Line line = lines.computeIfAbsent(event.chat(), Line::new);
        line.events.add(event);
        if (line.events.size() == 1 && drain != null) {
            drain.begin(line);
        }
        line.onArrival.run();
    }

    /** The event at this place of the line, counted from zero. Empty too for a drain that has been stopped. */
    synchronized Optional<StoredEvent> eventAt(Drain by, Line line, int place) {
        return drain == by && place < line.events.size() ? Optional.of(line.events.get(place)) : Optional.empty();
    }

    /**
     * Removes an event whose messages are stored. Nobody waits for that: after a crash they are known as duplicates.
     *
     * @return whether the caller goes on with its line
     */
    synchronized boolean finish(Drain by, Line line, StoredEvent event, boolean makesChatKnown) {
        if (drain != by) {
            return false;
        }
        var unused = commits.post(transaction -> {
            services.store().remove(transaction, event);
            if (makesChatKnown) {
                services.store().markKnown(transaction, channel, event.chat());
            }
        });
        return leave(line, event);
    }

    /** Returns whether the caller goes on with its line. */
    synchronized boolean setAside(Drain by, Line line, StoredEvent event, String problem) {
        if (drain != by) {
            return false;
        }
        if (!line.events.contains(event)) {
            return !line.events.isEmpty();
        }
        LOG.warn(
                "Event {} of the channel {} is set aside: {}. See: laneway inbox list",
                event.number(),
                channel,
                problem);
        StoredEvent changed = event.withProblem(problem);
        var unused = commits.post(transaction -> services.store().update(transaction, changed));
        remember(changed);
        while (setAsideSize.exceeds(MOST_SET_ASIDE)) {
            StoredEvent oldest = setAside.firstEntry().getValue();
            LOG.error("Event {} of the channel {} is deleted, since too many are set aside", oldest.number(), channel);
            forgetSetAside(oldest);
            unused = commits.post(transaction -> services.store().remove(transaction, oldest));
        }
        return leave(line, event);
    }

    /** An empty line is dropped under the same lock as its last event, so that no line ever has two workers. */
    private boolean leave(Line line, StoredEvent event) {
        // An erasure may have taken it from under its worker.
        if (line.events.remove(event)) {
            room.release(event.chat(), Size.of(event));
            waiting--;
        }
        if (line.events.isEmpty()) {
            lines.remove(line.chat, line);
        }
        if (waiting == 0) {
            refusing.set(false);
        }
        return !line.events.isEmpty();
    }

    /** Retries or deletes the chosen events that are set aside, and says how many those are. Blocks until that is stored. */
    int resolve(LongPredicate chosen, boolean retry) {
        AtomicInteger count = new AtomicInteger();
        commitAlone(transaction -> count.set(resolve(transaction, chosen, retry)));
        return count.get();
    }

    /** Deletes the events that match, whether they wait or are set aside. Blocks until that is stored. */
    void discardIf(Predicate<InboxAdmin.Item> matches) {
        commitAlone(transaction -> discardIf(transaction, matches));
    }

    /** One at a time, since a retry and a discard of one event must not share a commit. */
    private void commitAlone(Consumer<Transaction> job) {
        resolving.lock();
        try {
            CommitLoop.await(commits.attempt(job));
        } finally {
            resolving.unlock();
        }
    }

    private synchronized int resolve(Transaction transaction, LongPredicate chosen, boolean retry) {
        List<StoredEvent> events = setAside.values().stream()
                .filter(event -> chosen.test(event.number()))
                .toList();
        for (StoredEvent event : events) {
            StoredEvent again = event.withProblem(null);
            if (retry) {
                services.store().update(transaction, again);
            } else {
                services.store().remove(transaction, event);
            }
            transaction.afterCommit(() -> {
                if (forgetSetAside(event) && retry) {
                    remember(again);
                }
            });
        }
        return events.size();
    }

    private synchronized void discardIf(Transaction transaction, Predicate<InboxAdmin.Item> matches) {
        Stream.concat(setAside.values().stream(), lines.values().stream().flatMap(line -> line.events.stream()))
                .filter(event -> matches.test(event.asItem("")))
                .forEach(event -> {
                    services.store().remove(transaction, event);
                    transaction.afterCommit(() -> forget(event));
                });
    }

    private synchronized void forget(StoredEvent event) {
        Line line = lines.get(event.chat());
        if (!forgetSetAside(event) && line != null) {
            leave(line, event);
        }
    }

    private synchronized boolean forgetSetAside(StoredEvent event) {
        boolean wasThere = setAside.remove(event.number()) != null;
        if (wasThere) {
            setAsideSize = setAsideSize.minus(Size.of(event));
        }
        return wasThere;
    }

    synchronized InboxAdmin.Counts counts() {
        return new InboxAdmin.Counts(waiting, setAside.size());
    }

    synchronized List<InboxAdmin.Item> items() {
        List<InboxAdmin.Item> items = new ArrayList<>();
        setAside.values().forEach(event -> items.add(event.asItem(requireNonNull(event.problem()))));
        for (Line line : lines.values()) {
            line.events.forEach(
                    event -> items.add(event.asItem(event.equals(line.events.getFirst()) ? line.heldUpBy : "")));
        }
        return items;
    }
}

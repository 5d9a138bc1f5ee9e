package dev.laneway.core.internal.inbox;

import com.google.common.collect.Maps;
import dev.laneway.core.api.InboxAdmin;
import dev.laneway.core.internal.commit.CommitLoop;
import dev.laneway.core.internal.commit.Commits;
import dev.laneway.core.internal.commit.Numbers;
import dev.laneway.core.internal.time.Deadlines;
import dev.laneway.core.time.Threads;
import dev.laneway.core.time.Timekeeper;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongPredicate;
import java.util.function.Predicate;

/** The inboxes of all channels. */
@Singleton
public final class Inboxes implements InboxAdmin {
    private final Services services;
    private final Map<String, ChannelInbox> byChannel = new ConcurrentSkipListMap<>();
    private final Lock resolving = new ReentrantLock();

    @Inject
    Inboxes(Services services) {
        this.services = services;
    }

    /** Reads what is stored, without the payloads. */
    public void restore() {
        services.store().all().forEach(event -> of(event.channel()).remember(event));
    }

    public ChannelInbox of(String channel) {
        return byChannel.computeIfAbsent(channel, id -> new ChannelInbox(id, services));
    }

    @Override
    public List<Item> list(int limit) {
        return byChannel.values().stream()
                .flatMap(inbox -> inbox.items().stream())
                .sorted(Comparator.comparing((Item item) -> !item.setAside()).thenComparingLong(Item::id))
                .limit(limit)
                .toList();
    }

    @Override
    public Map<String, Counts> counts() {
        return new TreeMap<>(Maps.transformValues(byChannel, ChannelInbox::counts));
    }

    @Override
    public boolean retry(long id) {
        return resolve(number -> number == id, true) > 0;
    }

    @Override
    public boolean discard(long id) {
        return resolve(number -> number == id, false) > 0;
    }

    @Override
    public int retryAll() {
        return resolve(number -> true, true);
    }

    @Override
    public int discardAll() {
        return resolve(number -> true, false);
    }

    /** Deletes the events that match, also those that wait. Blocks until that is stored. */
    public void discardIf(Predicate<Item> matches) {
        resolving.lock();
        try {
            CommitLoop.await(services.commits()
                    .attempt(
                            transaction -> byChannel.values().forEach(inbox -> inbox.discardIf(transaction, matches))));
        } finally {
            resolving.unlock();
        }
    }

    /** One at a time, since a retry and a discard of one event must not share a commit. */
    private int resolve(LongPredicate chosen, boolean retry) {
        AtomicInteger count = new AtomicInteger();
        resolving.lock();
        try {
            CommitLoop.await(services.commits()
                    .attempt(transaction -> count.set(byChannel.values().stream()
                            .mapToInt(inbox -> inbox.resolve(transaction, chosen, retry))
                            .sum())));
        } finally {
            resolving.unlock();
        }
        return count.get();
    }

    record Services(
            InboxStore store, Commits commits, Numbers numbers, Deadlines deadlines, Timekeeper time, Threads threads) {
        @Inject
        Services {}
    }
}

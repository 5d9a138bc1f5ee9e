package dev.laneway.core.internal.inbox;

import com.google.common.collect.Maps;
import dev.laneway.core.api.InboxAdmin;
import dev.laneway.core.internal.account.Accounts;
import dev.laneway.core.internal.commit.Commits;
import dev.laneway.core.internal.commit.Numbers;
import dev.laneway.core.internal.remote.Peers;
import dev.laneway.core.internal.time.Deadlines;
import dev.laneway.core.time.Threads;
import dev.laneway.core.time.Timekeeper;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.LongPredicate;
import java.util.function.Predicate;

/** The inboxes of all channels. */
@Singleton
public final class Inboxes implements InboxAdmin {
    private final Services services;
    private final Commits commits;
    private final Optional<RemoteInboxes> remote;

    /** On a lone node all of them, and in a cluster those of the accounts that this node has. */
    private final Map<String, ChannelInbox> byChannel = new ConcurrentSkipListMap<>();

    @Inject
    Inboxes(Services services, Commits commits, Accounts accounts, Peers peers) {
        this.services = services;
        this.commits = commits;
        remote = accounts.areSpread()
                ? Optional.of(new RemoteInboxes(services.store(), byChannel, accounts, peers))
                : Optional.empty();
    }

    /** Reads what is stored, without the payloads. In a cluster that is left to each account's node. */
    public void restore() {
        if (remote.isEmpty()) {
            services.store().all().forEach(event -> of(event.channel()).remember(event));
        }
    }

    /** For the accounts of a lone node. */
    public ChannelInbox of(String channel) {
        return byChannel.computeIfAbsent(channel, id -> new ChannelInbox(id, commits, services));
    }

    /** This channel has an inbox, on whichever node. */
    public void expect(String channel) {
        remote.ifPresent(others -> others.expect(channel));
    }

    /** Takes up the events of an account that this node has just claimed, until it {@linkplain #drop drops} them. */
    public ChannelInbox take(String account, Commits ofAccount) {
        ChannelInbox inbox = new ChannelInbox(account, ofAccount, services);
        services.store().all().stream()
                .filter(event -> event.channel().equals(account))
                .forEach(inbox::remember);
        byChannel.put(account, inbox);
        return inbox;
    }

    public void drop(String account) {
        byChannel.remove(account);
    }

    @Override
    public List<Item> list(int limit) {
        return remote.map(RemoteInboxes::items)
                .orElseGet(() -> byChannel.values().stream().flatMap(inbox -> inbox.items().stream()))
                .sorted(Comparator.comparing((Item item) -> !item.setAside()).thenComparingLong(Item::id))
                .limit(limit)
                .toList();
    }

    @Override
    public Map<String, Counts> counts() {
        return remote.map(RemoteInboxes::counts)
                .orElseGet(() -> new TreeMap<>(Maps.transformValues(byChannel, ChannelInbox::counts)));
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
        remote.ifPresentOrElse(
                others -> others.discardIf(matches),
                () -> byChannel.values().forEach(inbox -> inbox.discardIf(matches)));
    }

    private int resolve(LongPredicate chosen, boolean retry) {
        return remote.map(others -> others.resolve(chosen, retry))
                .orElseGet(() -> byChannel.values().stream()
                        .mapToInt(inbox -> inbox.resolve(chosen, retry))
                        .sum());
    }

    record Services(InboxStore store, Numbers numbers, Deadlines deadlines, Timekeeper time, Threads threads) {
        @Inject
        Services {}
    }
}

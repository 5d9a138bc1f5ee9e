package dev.laneway.core.internal.inbox;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.laneway.core.api.InboxAdmin;
import dev.laneway.core.internal.account.Accounts;
import dev.laneway.core.internal.commit.CommitLoop;
import dev.laneway.core.internal.remote.Peers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The inboxes of a cluster, for an operator. They are read from the store, and changed by each account's node. */
final class RemoteInboxes {
    private final InboxStore store;
    private final Map<String, ChannelInbox> held;
    private final Accounts accounts;
    private final Peers peers;
    private final Set<String> expected = ConcurrentHashMap.newKeySet();

    RemoteInboxes(InboxStore store, Map<String, ChannelInbox> held, Accounts accounts, Peers peers) {
        this.store = store;
        this.held = held;
        this.accounts = accounts;
        this.peers = peers;
        accounts.serve(InboxCalls.class, account -> new Served(Accounts.orMoved(held.get(account), account), accounts));
        peers.serveNode(InboxesOfNode.class, () -> completedFuture(heldUpHere()));
    }

    void expect(String channel) {
        expected.add(channel);
    }

    /** Why an event is held up is in the memory of its node alone. */
    Stream<InboxAdmin.Item> items() {
        Map<Long, String> heldUp = new HashMap<>();
        heldUpHere().forEach(item -> heldUp.put(item.id(), item.problem()));
        peers.askOthers(InboxesOfNode.class, InboxesOfNode::heldUp).join().values().stream()
                .flatMap(List::stream)
                .forEach(item -> heldUp.put(item.id(), item.problem()));
        return store.all().stream()
                .map(event ->
                        event.asItem(requireNonNullElse(event.problem(), heldUp.getOrDefault(event.number(), ""))));
    }

    private List<InboxAdmin.Item> heldUpHere() {
        return held.values().stream()
                .flatMap(inbox -> inbox.items().stream())
                .filter(item -> !item.setAside() && !item.problem().isEmpty())
                .toList();
    }

    Map<String, InboxAdmin.Counts> counts() {
        Map<String, InboxAdmin.Counts> counts = new TreeMap<>();
        expected.forEach(channel -> counts.put(channel, new InboxAdmin.Counts(0, 0)));
        for (StoredEvent event : store.all()) {
            counts.merge(
                    event.channel(),
                    event.problem() == null ? new InboxAdmin.Counts(1, 0) : new InboxAdmin.Counts(0, 1),
                    (some, more) ->
                            new InboxAdmin.Counts(some.waiting() + more.waiting(), some.setAside() + more.setAside()));
        }
        return counts;
    }

    int resolve(LongPredicate chosen, boolean retry) {
        return byAccount(event -> event.setAside() && chosen.test(event.id())).entrySet().stream()
                .mapToInt(account -> CommitLoop.await(at(account.getKey()).resolve(account.getValue(), retry)))
                .sum();
    }

    void discardIf(Predicate<InboxAdmin.Item> matches) {
        byAccount(matches)
                .forEach((account, numbers) -> CommitLoop.await(at(account).discard(numbers)));
    }

    private Map<String, Set<Long>> byAccount(Predicate<InboxAdmin.Item> matches) {
        return store.all().stream()
                .filter(event -> matches.test(event.asItem("")))
                .collect(Collectors.groupingBy(
                        StoredEvent::channel, Collectors.mapping(StoredEvent::number, Collectors.toSet())));
    }

    private InboxCalls at(String account) {
        return accounts.at(account, InboxCalls.class);
    }

    interface InboxesOfNode {
        CompletableFuture<List<InboxAdmin.Item>> heldUp();
    }

    interface InboxCalls {
        CompletableFuture<Integer> resolve(Set<Long> numbers, boolean retry);

        CompletableFuture<Boolean> discard(Set<Long> numbers);
    }

    private record Served(ChannelInbox inbox, Accounts accounts) implements InboxCalls {
        @Override
        public CompletableFuture<Integer> resolve(Set<Long> numbers, boolean retry) {
            return accounts.apart(() -> inbox.resolve(numbers::contains, retry));
        }

        @Override
        public CompletableFuture<Boolean> discard(Set<Long> numbers) {
            return accounts.apart(() -> {
                inbox.discardIf(event -> numbers.contains(event.id()));
                return true;
            });
        }
    }
}

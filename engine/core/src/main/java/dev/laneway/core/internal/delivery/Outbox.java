package dev.laneway.core.internal.delivery;

import dev.laneway.core.api.OutboxAdmin;
import dev.laneway.core.api.OutboxItem;
import dev.laneway.core.internal.account.Accounts;
import dev.laneway.core.internal.commit.CommitLoop;
import dev.laneway.core.internal.commit.Commits;
import dev.laneway.core.internal.commit.Numbers;
import dev.laneway.core.internal.commit.Transaction;
import dev.laneway.core.internal.remote.Peers;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.ReplyPart;
import dev.laneway.core.message.RunId;
import dev.laneway.core.message.Utterance;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.runtime.TurnMessage;
import jakarta.inject.Inject;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** Replies on their way to channels. One is stored with whatever caused it, and removed once the platform has it all. */
@Singleton
public final class Outbox implements OutboxAdmin {
    /** A run waits this long to learn how its channel streams. */
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private final Sending.Services services;
    private final OutboxStore stored;
    private final Provider<DeliverySettings> settings;
    private final Commits commits;
    private final Numbers numbers;
    private final Accounts accounts;
    private final Peers peers;
    private final Provider<Drafts> drafts;

    /** All sends of a lone node. In a cluster it has none. */
    private final Sending alone;

    private final Map<String, AccountOutbox> held = new ConcurrentHashMap<>();

    @Inject
    Outbox(
            Sending.Services services,
            Provider<DeliverySettings> settings,
            Commits commits,
            Numbers numbers,
            Accounts accounts,
            Peers peers,
            Provider<Drafts> drafts) {
        this.services = services;
        this.settings = settings;
        this.commits = commits;
        this.numbers = numbers;
        this.accounts = accounts;
        this.peers = peers;
        this.drafts = drafts;
        alone = new Sending(commits, services);
        stored = alone.stored;
    }

    /** Takes up what an earlier process left or, in a cluster, sees to it that some node does. */
    public void restore() {
        services.files().sweep();
        if (accounts.areSpread()) {
            accounts.serve(OutboxCalls.class, account -> Accounts.orMoved(held.get(account), account));
            services.connections()
                    .onConnect(account -> Optional.ofNullable(held.get(account))
                            .ifPresent(outbox -> outbox.sending().senders.wakeAll(account)));
            stored.scanEntries(entry -> {
                accounts.place(entry.route().channel());
                return true;
            });
        } else {
            services.connections().onConnect(alone.senders::wakeAll);
            alone.restore(account -> true, entry -> false);
        }
    }

    /** For the accounts of a lone node. */
    public Sending sending() {
        return alone;
    }

    /** Takes up the replies of an account that this node has just claimed, until it {@linkplain #drop drops} them. */
    public AccountOutbox take(String account, Commits ofAccount) {
        AccountOutbox outbox = new AccountOutbox(account, ofAccount, services, accounts, peers);
        outbox.start();
        held.put(account, outbox);
        return outbox;
    }

    public void drop(String account) {
        held.remove(account);
    }

    /** Adds a reply that the history has under this number and this time. */
    public void add(Transaction transaction, long number, Utterance utterance, long at) {
        RunId run = utterance.run();
        add(transaction, OutboxEntry.of(number, utterance, at), run == null ? 0 : run.number(), utterance.part());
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
                new OutboxEntry(
                        number,
                        route,
                        List.of(part),
                        Threading.NONE,
                        0,
                        false,
                        services.time().wallClock()),
                0,
                0);
    }

    private void add(Transaction transaction, OutboxEntry entry, long run, int part) {
        stored.add(transaction, entry);
        if (accounts.areSpread()) {
            stored.announce(transaction, entry.route().channel(), new Arrival(entry.number(), run, part));
            transaction.afterCommit(() -> {
                var unused = at(entry.route()).prompt();
            });
        } else {
            PendingSend pending = new PendingSend(entry, Progress.none(entry.createdAt()));
            transaction.afterCommit(() -> alone.add(pending, run, part));
        }
    }

    private OutboxCalls at(Route route) {
        return accounts.at(route.channel(), OutboxCalls.class);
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
        ReplyStream.Pace pace = wanted == Streaming.OFF ? ReplyStream.Pace.UNKNOWN : paceAt(lead.route());
        return new ReplyStream(
                wanted, pace, lead, run, accounts.areSpread() ? drafts.get().ofRun() : alone);
    }

    private ReplyStream.Pace paceAt(Route route) {
        return accounts.areSpread()
                ? services.deadlines()
                        .within(PATIENCE, at(route).paceAt(route))
                        .join()
                        .orElse(ReplyStream.Pace.UNKNOWN)
                : alone.paceAt(route);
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
        return carryOut(Sending.Order.RETRY, id);
    }

    @Override
    public int retryAll() {
        List<Long> numbers = new ArrayList<>();
        stored.scanUndelivered(pending -> numbers.add(pending.entry.number()));
        return (int) numbers.reversed().stream().filter(this::retry).count();
    }

    @Override
    public boolean discard(long id) {
        return carryOut(Sending.Order.DISCARD, id);
    }

    @Override
    public boolean discardWaiting(long id) {
        return stored.load(Math.max(0, id)).isPresent() && discard(id);
    }

    @Override
    public boolean discardUndelivered(long id) {
        return carryOut(Sending.Order.DISCARD_UNDELIVERED, id);
    }

    private boolean carryOut(Sending.Order order, long id) {
        long number = Math.max(0, id);
        return accounts.areSpread()
                ? stored.find(number)
                        .filter(found ->
                                CommitLoop.await(at(found.entry.route()).carryOut(order, number)))
                        .isPresent()
                : alone.carryOut(order, number);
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
        return alone.senders.whenIdle();
    }

    /** Starts no more sends. What is left stays stored. */
    public void close() {
        alone.senders.close();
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

package dev.laneway.core.internal.channel;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.laneway.core.admission.Submission;
import dev.laneway.core.api.Task;
import dev.laneway.core.internal.account.Accounts;
import dev.laneway.core.internal.commit.CommitLoop;
import dev.laneway.core.internal.commit.Commits;
import dev.laneway.core.internal.documents.Documents;
import dev.laneway.core.internal.remote.Peers;
import dev.laneway.core.internal.shard.Shards;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Excerpts;
import dev.laneway.core.message.Handling;
import dev.laneway.core.message.Keys;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.Origin;
import dev.laneway.core.message.Reason;
import dev.laneway.core.message.Requester;
import dev.laneway.core.store.Change;
import dev.laneway.core.store.OpenMessage;
import dev.laneway.core.store.Store;
import dev.laneway.sdk.Route;
import jakarta.inject.Inject;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Says who is let in now, and ends the work of those who no longer are. The store remembers which rules were last
 * enforced, so a start finds an edit that was made meanwhile, and reads no message if there was none. The methods block.
 */
@Singleton
public final class Revocations {
    private static final Logger LOG = LoggerFactory.getLogger(Revocations.class);
    private static final Reason REVOKED = Reason.Code.CANCELLED.because("its sender's access was taken away");
    private static final String ENFORCED = "access-enforced";
    private static final String RULES = "rules";

    private final Provider<AccessRules> rules;
    private final Members members;
    private final Documents<Visitor.Aliases> aliases;
    private final Shards shards;
    private final Store store;
    private final Commits commits;
    private final Accounts accounts;
    private final RevocationTries tries;
    private final Peers peers;
    private final AtomicLong rounds = new AtomicLong();

    /** What this node last enforced. In a cluster it goes on admitting by that after another node has stored something newer. */
    private final Map<String, String> enforcedHere = new ConcurrentHashMap<>();

    /** The senders that the program lets in on this node now. */
    private final Map<String, Set<String>> namedHere = new ConcurrentHashMap<>();

    @Inject
    Revocations(
            Provider<AccessRules> rules,
            Members members,
            Shards shards,
            Store store,
            Commits commits,
            Accounts accounts,
            RevocationTries tries,
            Peers peers) {
        this.peers = peers;
        peers.serveNode(LetIn.class, new Served());
        this.tries = tries;
        this.accounts = accounts;
        this.rules = rules;
        this.members = members;
        this.shards = shards;
        this.store = store;
        this.commits = commits;
        aliases = new Documents<>(store, "access-aliases", Visitor.Aliases.class);
    }

    /**
     * Cancels the work of every channel's senders whom the rules in force no longer let in, if those have changed.
     * A channel that has left the configuration altogether keeps its work, as it keeps its replies, for its return.
     *
     * @return how many messages that was
     */
    @CanIgnoreReturnValue
    public int enforce() {
        return tries.carryOut(RULES, this::enforceNow);
    }

    /** Carries out what was asked before this node had joined its cluster. */
    public void joined() {
        tries.joined();
    }

    private int enforceNow() {
        AccessRules now = rules.get();
        String inForce = now.fingerprint();
        Optional<String> before = store.value(ENFORCED, RULES);
        if (before.equals(Optional.of(inForce)) && (!accounts.areSpread() || inForce.equals(enforcedHere.get(RULES)))) {
            return 0;
        }
        int cancelled = before.isEmpty() ? 0 : cancel(open -> now.isConfigured(open.channel()), this::hasLostAccess);
        enforcedHere.put(RULES, inForce);
        remember(RULES, inForce);
        return cancelled;
    }

    /** Cancels the work of the senders who were named for this channel the last time, and are not now. */
    public void letInOnly(String channel, Set<String> senderIds) {
        letInOnly(Keys.join("senders", channel), channel, senderIds, open -> true);
    }

    /** As the other, for their work with one agent. */
    public void letInOnly(String channel, String agent, Set<String> senderIds) {
        letInOnly(
                Keys.join("senders", channel, agent),
                channel,
                senderIds,
                open -> Handling.agentOf(open.runtime()).equals(agent));
    }

    private void letInOnly(String key, String channel, Set<String> senderIds, Predicate<OpenMessage> concerned) {
        Set<String> named = Set.copyOf(senderIds);
        namedHere.put(key, named);
        tries.carryOut(key, () -> letInOnlyNow(key, channel, named, concerned));
    }

    /**
     * In a cluster a sender is let in while any node names it, so nodes whose lists differ cancel nothing of each other's. A
     * node notes what it names before it asks, so of two that drop a sender at once, one sees that both have.
     */
    private int letInOnlyNow(String key, String channel, Set<String> own, Predicate<OpenMessage> concerned) {
        Set<String> senderIds = new TreeSet<>(own);
        peers.askOthers(LetIn.class, node -> node.senders(key)).join().values().forEach(senderIds::addAll);
        String named = Keys.join(senderIds.toArray(String[]::new));
        String before = store.value(ENFORCED, key).orElse("");
        Set<String> gone = Stream.of(before, enforcedHere.getOrDefault(key, before))
                .flatMap(ids -> Keys.split(ids).stream())
                .filter(id -> !senderIds.contains(id))
                .map(id -> Requester.of(channel, id, false).owner())
                .collect(Collectors.toSet());
        // An owner is the same on all of a channel's accounts.
        int cancelled = gone.isEmpty()
                ? 0
                : cancel(
                        concerned.and(open -> open.channel().equals(channel) && gone.contains(open.owner())),
                        open -> true);
        enforcedHere.put(key, named);
        if (!named.equals(before)) {
            remember(key, named);
        }
        return cancelled;
    }

    /** Cancels a person's work, wherever nothing else lets them in. */
    void enforceFor(String senderId) {
        String ending = Keys.join("", senderId);
        cancel(open -> open.owner().endsWith(ending), this::hasLostAccess);
    }

    AccessRules.Access accessOf(Visitor visitor) {
        return rules.get().of(visitor, () -> members.has(visitor.route(), visitor.senderId()));
    }

    /**
     * Comes before a visitor's message is submitted. A stored message has no aliases, so they are kept here.
     *
     * @return to be run once the message is stored, since access may be taken away while it is on its way
     */
    Runnable beforeAdmitting(Visitor visitor, Submission message, long roundOfCheck) {
        String key = keyOf(visitor.route(), visitor.senderId());
        if (!visitor.aliases().equals(Visitor.Aliases.NONE)
                && !aliases.get(key).equals(Optional.of(visitor.aliases()))) {
            CommitLoop.await(accounts.commitsOf(visitor.route().channel())
                    .attempt(transaction -> transaction.write(aliases.put(key, visitor.aliases()))));
        }
        return () -> {
            // Another node's rounds are not counted here.
            if ((round() != roundOfCheck || accounts.areSpread())
                    && !accessOf(visitor).covers(message.requester().admin())) {
                stop(message.session(), message.requester().owner());
            }
        };
    }

    /** Rises each time that somebody may have lost access. */
    long round() {
        return rounds.get();
    }

    /** The second test may read the store, and sees the oldest message of each owner in each session. */
    @CanIgnoreReturnValue
    private int cancel(Predicate<OpenMessage> concerned, Predicate<OpenMessage> lost) {
        rounds.incrementAndGet();
        Map<List<String>, OpenMessage> oldest = new LinkedHashMap<>();
        store.scanOpen(open -> {
            if (!open.owner().isEmpty() && concerned.test(open)) {
                oldest.putIfAbsent(List.of(open.session(), open.owner()), open);
            }
        });
        // Newest first, so that a lane which a run gives up starts nothing that is about to be cancelled.
        return List.copyOf(oldest.values()).reversed().stream()
                .filter(lost)
                .mapToInt(open -> stop(open.session(), open.owner()))
                .sum();
    }

    private boolean hasLostAccess(OpenMessage open) {
        Message message = store.message(open.number()).map(Entry::message).orElse(null);
        if (message == null) {
            return false;
        }
        Origin origin = placeOf(message.session(), message.origin());
        String senderId = Keys.split(open.owner()).getLast();
        Visitor.Aliases known = aliases.get(keyOf(origin.route(), senderId)).orElse(Visitor.Aliases.NONE);
        Visitor visitor = new Visitor(origin.route(), senderId, origin.group(), known);
        boolean asAdmin = message.content().details().isFromAdmin();
        return origin.viaOutbox() && !accessOf(visitor).covers(asAdmin) && !isLetInElsewhere(visitor, asAdmin);
    }

    /**
     * A cancellation cannot be undone, and this node's file may be the older one. A node puts its rules in force before
     * it asks, so of two that drop a sender at once, one sees that both have.
     */
    private boolean isLetInElsewhere(Visitor visitor, boolean asAdmin) {
        if (!peers.isCluster()) {
            return false;
        }
        boolean isPaired = members.has(visitor.route(), visitor.senderId());
        return peers.askOthers(LetIn.class, node -> node.letsIn(visitor, isPaired, asAdmin))
                .join()
                .containsValue(true);
    }

    /** A subagent is let in wherever the run at the top of its chain was. */
    private Origin placeOf(String session, Origin origin) {
        return Task.idOf(session)
                .flatMap(shards::find)
                .map(Task::parent)
                .map(parent -> placeOf(parent.session(), parent.origin()))
                .orElse(origin);
    }

    @CanIgnoreReturnValue
    private int stop(String session, String owner) {
        LOG.info("Cancelling the work of {} in {}: {}", Excerpts.oneLine(owner, 80), session, REVOKED.sentence());
        return shards.stop(session, new Requester(owner, false), REVOKED)
                .cancelled()
                .size();
    }

    private void remember(String key, String value) {
        CompletableFuture<Void> unused = commits.write(List.of(new Change.PutValue(ENFORCED, key, value)));
    }

    /** What a node is asked. */
    interface LetIn {
        CompletableFuture<Set<String>> senders(String key);

        CompletableFuture<Boolean> letsIn(Visitor visitor, boolean isPaired, boolean asAdmin);
    }

    private final class Served implements LetIn {
        @Override
        public CompletableFuture<Set<String>> senders(String key) {
            return CompletableFuture.completedFuture(namedHere.getOrDefault(key, Set.of()));
        }

        @Override
        public CompletableFuture<Boolean> letsIn(Visitor visitor, boolean isPaired, boolean asAdmin) {
            return CompletableFuture.completedFuture(
                    rules.get().of(visitor, () -> isPaired).covers(asAdmin));
        }
    }

    private static String keyOf(Route route, String senderId) {
        return Keys.join(route.channel(), route.account(), route.chat(), senderId);
    }
}

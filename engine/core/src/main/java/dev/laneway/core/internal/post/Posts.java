package dev.laneway.core.internal.post;

import dev.laneway.core.internal.commit.Numbers;
import dev.laneway.core.internal.commit.Transaction;
import dev.laneway.core.internal.documents.Documents;
import dev.laneway.core.message.Keys;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.Utterance;
import dev.laneway.core.store.Store;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.sdk.Route;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The posts that each chat's agent has yet to hear of. They are kept by chat, because a chat that has never written has no
 * session. Each is a value of its own, so the shard that adds one and the shard that hears of it never overwrite each other.
 * Confined to a commit loop.
 */
public final class Posts {
    private static final int KEPT = 5;

    /** A post may itself be why turns fail, as when a provider's filter refuses it, so it is given up after this many. */
    private static final int MAX_FAILURES = 3;

    private final Documents<Post> stored;
    private final Numbers numbers;
    private final Timekeeper time;

    // Only configuration can name a chat that gets posts, so these stay small.
    private final Map<String, Long> heardUpTo = new HashMap<>();
    private final Map<String, Integer> failures = new HashMap<>();

    public Posts(Store store, Numbers numbers, Timekeeper time) {
        this.stored = new Documents<>(store, "posts", Post.class);
        this.numbers = numbers;
        this.time = time;
    }

    /**
     * Keeps what was just said for the agent of its chat.
     *
     * @param source what it was posted for, in words that can follow "for"
     */
    public void add(Transaction transaction, Utterance said, String source) {
        Route route = said.about().route();
        List<Post> unheard = unheardIn(route, 0);
        unheard.stream()
                .limit(Math.max(0, unheard.size() + 1 - KEPT))
                .forEach(old -> transaction.write(stored.remove(key(old))));
        Post post = new Post(
                numbers.nextOfAllNodes(),
                route,
                source,
                said.kind() == Utterance.Kind.ANSWER,
                time.wallClock(),
                Briefing.cut(said.text(), Briefing.TURN_BYTES),
                unheard.isEmpty() ? 0 : unheard.getLast().earlier() + 1);
        transaction.write(stored.put(key(post), post));
    }

    /**
     * What a run is to be told ahead of these messages, which are all of one route. Nothing, unless a person speaks there.
     *
     * @param toldUpTo what {@link Briefing#upTo} the run has had already
     */
    public Briefing briefing(List<Message> messages, long toldUpTo) {
        if (messages.stream()
                .noneMatch(message -> message.isFromPeople() && message.origin().viaOutbox())) {
            return Briefing.NONE;
        }
        List<Post> posts = unheardIn(messages.getFirst().route(), toldUpTo);
        // Older ones were left out only if a full set remains.
        return Briefing.of(posts, posts.size() < KEPT ? 0 : posts.getFirst().earlier(), messages);
    }

    /** The agent has the posts of a briefing. */
    public void heard(Transaction transaction, Route route, long upTo) {
        forget(transaction, unheardIn(route, 0).stream().filter(post -> post.number() <= upTo));
    }

    /** A turn with a briefing has failed, and nothing shows that the agent got it. */
    public void failed(Transaction transaction, Route route, long upTo) {
        if (failures.merge(Keys.ofChat(route), 1, Integer::sum) >= MAX_FAILURES) {
            heard(transaction, route, upTo);
        }
    }

    /** Forgets the posts in each chat whose route matches. */
    public void forget(Transaction transaction, Predicate<Route> matches) {
        forget(transaction, stored.all().stream().filter(post -> matches.test(post.route())));
    }

    /** Forgets the posts that were made before this millisecond since the epoch. */
    public void forgetBefore(Transaction transaction, long time) {
        forget(transaction, stored.all().stream().filter(post -> post.at() < time));
    }

    private void forget(Transaction transaction, Stream<Post> posts) {
        posts.forEach(post -> {
            transaction.write(stored.remove(key(post)));
            // The chat's next turn can start before that is committed.
            heardUpTo.merge(Keys.ofChat(post.route()), post.number(), Math::max);
            failures.remove(Keys.ofChat(post.route()));
        });
    }

    /** What another bot posted in the same chat is not this one's. */
    private List<Post> unheardIn(Route route, long after) {
        String chat = Keys.ofChat(route);
        long known = Math.max(after, heardUpTo.getOrDefault(chat, 0L));
        return stored.withPrefix(chat + ":").stream()
                .filter(post -> post.number() > known && post.route().isFor(route.account()))
                .toList();
    }

    private static String key(Post post) {
        return Keys.ofChat(post.route()) + ":" + Documents.key(post.number());
    }
}

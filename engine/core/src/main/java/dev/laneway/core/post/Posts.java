package dev.laneway.core.post;

import dev.laneway.core.commit.Numbers;
import dev.laneway.core.commit.Transaction;
import dev.laneway.core.message.Keys;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.Utterance;
import dev.laneway.core.store.Documents;
import dev.laneway.core.store.Store;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.sdk.Route;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * The posts that each chat's agent has yet to hear of. Confined to the commit loop.
 *
 * <p>They are kept by chat, because a chat that has never written has no session. Only configuration can name such a
 * chat, and each keeps a few short posts, so all of them are in memory and a turn reads no store to learn of none.
 */
@Singleton
public final class Posts {
    /** A post may itself be why turns fail, as when a provider's filter refuses it, so it is given up after this many. */
    private static final int MAX_FAILURES = 3;

    private final Documents<Unheard> stored;
    private final Numbers numbers;
    private final Timekeeper time;
    private final Map<String, Unheard> byChat = new HashMap<>();

    @Inject
    Posts(Store store, Numbers numbers, Timekeeper time) {
        this.stored = new Documents<>(store, "posts", Unheard.class);
        this.numbers = numbers;
        this.time = time;
        stored.all().forEach(unheard -> byChat.put(Keys.ofChat(routeOf(unheard)), unheard));
    }

    /**
     * Keeps what was just said for the agent of its chat.
     *
     * @param source what it was posted for, in words that can follow "for"
     */
    public void add(Transaction transaction, Utterance said, String source) {
        Route route = said.about().route();
        Post post = new Post(
                numbers.nextRecorded(transaction),
                route,
                source,
                said.kind() == Utterance.Kind.ANSWER,
                time.wallClock(),
                Briefing.cut(said.text(), Briefing.TURN_BYTES));
        put(transaction, route, unheardIn(route).plus(post));
    }

    /**
     * What a run is to be told ahead of these messages, which are all of one route. Nothing, unless a person speaks.
     *
     * @param toldUpTo what {@link Briefing#upTo} the run has had already
     */
    public Briefing briefing(List<Message> messages, long toldUpTo) {
        if (byChat.isEmpty() || messages.stream().noneMatch(Message::isFromPeople)) {
            return Briefing.NONE;
        }
        return Briefing.of(unheardIn(messages.getFirst().route()).after(toldUpTo), messages);
    }

    /** The agent has the posts of a briefing. */
    public void heard(Transaction transaction, Route route, long upTo) {
        put(transaction, route, unheardIn(route).after(upTo));
    }

    /** A turn with a briefing has failed, and nothing shows that the agent got it. */
    public void failed(Transaction transaction, Route route, long upTo) {
        Unheard unheard = unheardIn(route).failed();
        put(transaction, route, unheard.failures() < MAX_FAILURES ? unheard : unheard.after(upTo));
    }

    /** Forgets the posts in each chat whose route matches. */
    public void forget(Transaction transaction, Predicate<Route> matches) {
        List<Route> routes =
                byChat.values().stream().map(Posts::routeOf).filter(matches).toList();
        routes.forEach(route -> put(transaction, route, Unheard.NONE));
    }

    /** What another bot posted in the same chat is not this one's. */
    private Unheard unheardIn(Route route) {
        Unheard unheard = byChat.get(Keys.ofChat(route));
        return unheard != null && routeOf(unheard).isFor(route.account()) ? unheard : Unheard.NONE;
    }

    private void put(Transaction transaction, Route route, Unheard unheard) {
        String key = Keys.ofChat(route);
        boolean none = unheard.posts().isEmpty();
        transaction.put(byChat, key, none ? null : unheard);
        transaction.write(none ? stored.remove(key) : stored.put(key, unheard));
    }

    private static Route routeOf(Unheard unheard) {
        return unheard.posts().getLast().route();
    }
}

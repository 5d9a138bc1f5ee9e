package dev.laneway.core.internal.session;

import dev.laneway.core.internal.commit.Transaction;
import dev.laneway.core.internal.documents.Documents;
import dev.laneway.core.internal.run.ChatDirectory;
import dev.laneway.core.message.Keys;
import dev.laneway.core.message.Origin;
import dev.laneway.core.store.Store;
import dev.laneway.sdk.Route;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Remembers the session of each chat that has written, so that configuration can name a chat without its account. */
@Singleton
public final class KnownRoutes implements ChatDirectory {
    private final Documents<Known> routes;

    @Inject
    KnownRoutes(Store store) {
        routes = new Documents<>(store, "routes", Known.class);
    }

    /** What is known of the route with this channel, chat and thread, whatever its account. */
    public Optional<Known> like(Route route) {
        return routes.get(Keys.ofChat(route));
    }

    @Override
    public Set<String> personOf(Route route) {
        return like(route).map(Known::owners).orElse(Set.of());
    }

    /** Reads all of the channel's chats, since it is seldom asked and an index would cost each new chat a write. */
    @Override
    public List<Route> directChats(String channel, Set<String> owners) {
        return routes.withPrefix(Keys.join(channel, "")).stream()
                .filter(known -> known.route().thread() == null && !Collections.disjoint(known.owners(), owners))
                .map(Known::route)
                .toList();
    }

    public void remember(Transaction transaction, String session, Origin from) {
        transaction.write(routes.put(
                Keys.ofChat(from.route()), new Known(from.route(), session, from.group() ? Set.of() : from.owners())));
    }

    /** Forgets a route if it leads to this session. */
    public void forget(Transaction transaction, Route route, String session) {
        if (like(route).filter(known -> known.session().equals(session)).isPresent()) {
            transaction.write(routes.remove(Keys.ofChat(route)));
        }
    }

    /**
     * A route as its channel spells it, and its session.
     *
     * @param owners the person of a direct chat, who may stop what the engine starts there; nobody in a group
     */
    public record Known(Route route, String session, Set<String> owners) {}
}

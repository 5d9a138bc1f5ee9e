package dev.laneway.core.internal.channel;

import dev.laneway.core.api.PairingAdmin.Member;
import dev.laneway.core.internal.documents.Documents;
import dev.laneway.core.message.Keys;
import dev.laneway.core.store.Change;
import dev.laneway.core.store.Store;
import dev.laneway.sdk.Route;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;

/** The people whom an operator has let in by pairing, each on one account: a named account has a channel id of its own. */
@Singleton
final class Members {
    private final Documents<Member> documents;

    @Inject
    Members(Store store) {
        documents = new Documents<>(store, "pairing-members", Member.class);
    }

    List<Member> all() {
        return documents.all();
    }

    boolean has(Route route, String senderId) {
        return documents.get(Keys.join(route.channel(), senderId)).isPresent();
    }

    Change add(Member member) {
        return documents.put(key(member), member);
    }

    Change remove(Member member) {
        return documents.remove(key(member));
    }

    private static String key(Member member) {
        return Keys.join(member.channel(), member.sender().id());
    }
}

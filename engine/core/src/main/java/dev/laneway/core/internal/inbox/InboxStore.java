package dev.laneway.core.internal.inbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.laneway.core.internal.commit.Transaction;
import dev.laneway.core.internal.documents.Documents;
import dev.laneway.core.message.Keys;
import dev.laneway.core.store.Change;
import dev.laneway.core.store.Store;
import dev.laneway.sdk.channel.InboxEvent;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;

/** The stored side of the inbox. */
@Singleton
final class InboxStore {
    private static final String PAYLOADS = "inbox-payloads";

    /** The chats from which a message has been let in, by a hash, so that nothing here names a person. */
    private static final String KNOWN_CHATS = "inbox-chats";

    private final Store store;
    private final Documents<StoredEvent> events;

    @Inject
    InboxStore(Store store) {
        this.store = store;
        events = new Documents<>(store, "inbox", StoredEvent.class);
    }

    /** Oldest first. */
    List<StoredEvent> all() {
        return events.all();
    }

    Optional<InboxEvent> read(StoredEvent event) {
        return store.value(PAYLOADS, key(event)).map(payload -> new InboxEvent(event.chat(), payload));
    }

    boolean isKnown(String channel, String chat) {
        return store.value(KNOWN_CHATS, hash(channel, chat)).isPresent();
    }

    void add(Transaction transaction, StoredEvent event, String payload) {
        update(transaction, event);
        transaction.write(new Change.PutValue(PAYLOADS, key(event), payload));
    }

    void update(Transaction transaction, StoredEvent event) {
        transaction.write(events.put(key(event), event));
    }

    void remove(Transaction transaction, StoredEvent event) {
        transaction.write(events.remove(key(event)));
        transaction.write(new Change.RemoveValue(PAYLOADS, key(event)));
    }

    void markKnown(Transaction transaction, String channel, String chat) {
        transaction.write(new Change.PutValue(KNOWN_CHATS, hash(channel, chat), ""));
    }

    private static String key(StoredEvent event) {
        return Documents.key(event.number());
    }

    private static String hash(String channel, String chat) {
        return Hashing.sha256().hashString(Keys.join(channel, chat), UTF_8).toString();
    }
}

package dev.laneway.core.delivery;

import dev.laneway.core.commit.CommitLoop;
import dev.laneway.core.commit.Transaction;
import dev.laneway.core.store.Documents;
import dev.laneway.core.store.Store;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** The stored side of the outbox. */
@Singleton
final class OutboxStore {
    private final Documents<OutboxEntry> waiting;

    /** Apart from the others, so that however many pile up, a start does not read them. */
    private final Documents<OutboxEntry> setAside;

    private final Documents<Progress> progress;
    private final CommitLoop loop;

    @Inject
    OutboxStore(Store store, CommitLoop loop) {
        this.waiting = new Documents<>(store, "outbox", OutboxEntry.class);
        this.setAside = new Documents<>(store, "outbox-undelivered", OutboxEntry.class);
        this.progress = new Documents<>(store, "outbox-progress", Progress.class);
        this.loop = loop;
    }

    void add(Transaction transaction, OutboxEntry entry) {
        transaction.write(waiting.put(key(entry), entry));
    }

    /** Oldest first. */
    List<OutboxEntry> waiting(int limit) {
        return waiting.first(limit);
    }

    /** Newest first. */
    List<OutboxEntry> undelivered(int limit) {
        return setAside.last(limit);
    }

    Optional<OutboxEntry> findUndelivered(long number) {
        return setAside.get(Documents.key(number));
    }

    /** As {@link #save}, for an entry that has just been given up on, or is to be tried again. */
    CompletableFuture<Void> move(OutboxEntry entry, Progress changed) {
        Documents<OutboxEntry> from = changed.undelivered() ? waiting : setAside;
        Documents<OutboxEntry> to = changed.undelivered() ? setAside : waiting;
        return loop.write(
                List.of(from.remove(key(entry)), to.put(key(entry), entry), progress.put(key(entry), changed)));
    }

    Progress progressOf(OutboxEntry entry) {
        return progress.get(key(entry)).orElseGet(() -> Progress.none(entry.createdAt()));
    }

    /** Completes once it is stored, however many tries that takes. */
    CompletableFuture<Void> save(OutboxEntry entry, Progress changed) {
        return loop.write(List.of(progress.put(key(entry), changed)));
    }

    CompletableFuture<Void> remove(OutboxEntry entry) {
        return loop.write(List.of(waiting.remove(key(entry)), progress.remove(key(entry))));
    }

    private static String key(OutboxEntry entry) {
        return Documents.key(entry.number());
    }
}

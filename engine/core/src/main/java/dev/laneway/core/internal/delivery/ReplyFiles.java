package dev.laneway.core.internal.delivery;

import dev.laneway.core.api.SentFiles;
import dev.laneway.core.internal.commit.Commits;
import dev.laneway.core.internal.commit.Transaction;
import dev.laneway.core.internal.documents.Documents;
import dev.laneway.core.message.ReplyPart;
import dev.laneway.core.message.StoredFile;
import dev.laneway.core.message.Utterance;
import dev.laneway.core.store.Change;
import dev.laneway.core.store.Store;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.sdk.Attachment;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Decides how long the files of replies stay in the store. Each has a record from the commit that adds it to the one that
 * removes it, whatever becomes of its run or its session.
 */
@Singleton
public final class ReplyFiles implements SentFiles {
    /** For a client that was not connected when the file was sent. */
    private static final Duration FOR_CLIENTS = Duration.ofDays(7);

    /** For a platform that says only later that it could not deliver it. */
    private static final Duration AFTER_DELIVERY = Duration.ofHours(1);

    private static final Duration SWEEP_EVERY = Duration.ofHours(1);
    private static final long WHILE_IN_OUTBOX = Long.MAX_VALUE;

    private final Store store;
    private final Documents<Kept> kept;
    private final Commits commits;
    private final Timekeeper time;

    @Inject
    ReplyFiles(Store store, Commits commits, Timekeeper time) {
        this.store = store;
        this.kept = new Documents<>(store, "reply-files", Kept.class);
        this.commits = commits;
        this.time = time;
    }

    /** Keeps the files of a reply that is being stored. */
    public void add(Transaction transaction, Utterance reply) {
        for (StoredFile file : ReplyPart.files(reply.parts())) {
            long until =
                    reply.about().origin().viaOutbox() ? WHILE_IN_OUTBOX : time.wallClock() + FOR_CLIENTS.toMillis();
            transaction.write(new Change.AddFile(file.id()));
            transaction.write(kept.put(file.id(), new Kept(reply.about().session(), file, until)));
        }
    }

    @Override
    public Optional<Attachment> find(String session, String id) {
        return kept.get(id)
                .filter(found -> found.session().equals(session))
                .map(found -> attachment(found.file(), store));
    }

    /** Removes the file of a reply that is being deleted, if it is still kept. */
    public void remove(Transaction transaction, StoredFile file) {
        transaction.write(new Change.RemoveFile(file.id()));
        transaction.write(kept.remove(file.id()));
    }

    /** Empty if it is no longer kept. */
    Optional<Attachment> find(StoredFile file) {
        return kept.get(file.id()).map(found -> attachment(file, store));
    }

    /** What goes into the commit in which an entry leaves the outbox. */
    List<Change> delivered(OutboxEntry entry) {
        return keepUntil(entry, time.wallClock() + AFTER_DELIVERY.toMillis());
    }

    /** What goes into the commit in which an entry comes back. */
    List<Change> undelivered(OutboxEntry entry) {
        return keepUntil(entry, WHILE_IN_OUTBOX);
    }

    /** Removes the files whose time is up, now and from now on. */
    void sweep() {
        time.after(SWEEP_EVERY.toMillis(), this::sweep);
        CompletableFuture<Void> unused = commits.post(transaction -> {
            for (Kept record : kept.all()) {
                if (record.until() <= time.wallClock()) {
                    remove(transaction, record.file());
                }
            }
        });
    }

    private List<Change> keepUntil(OutboxEntry entry, long until) {
        return entry.files().stream()
                .flatMap(file -> kept.get(file.id()).stream())
                .map(found -> kept.put(found.file().id(), new Kept(found.session(), found.file(), until)))
                .toList();
    }

    public static Attachment attachment(StoredFile file, Store store) {
        return Attachment.of(
                file.name(),
                file.mediaType(),
                () -> store.openFile(file.id()).orElseThrow(() -> new IOException("The file is no longer kept")));
    }

    /** A file, and the millisecond since the epoch at which its time is up. */
    record Kept(String session, StoredFile file, long until) {}
}

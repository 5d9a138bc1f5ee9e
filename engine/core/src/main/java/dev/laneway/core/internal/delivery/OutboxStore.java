package dev.laneway.core.internal.delivery;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.laneway.core.api.OutboxAdmin;
import dev.laneway.core.internal.commit.CommitLoop;
import dev.laneway.core.internal.commit.Commits;
import dev.laneway.core.internal.commit.Transaction;
import dev.laneway.core.internal.documents.Documents;
import dev.laneway.core.internal.trace.Steps;
import dev.laneway.core.message.Keys;
import dev.laneway.core.store.Change;
import dev.laneway.core.store.Store;
import dev.laneway.core.store.TraceStep;
import dev.laneway.core.time.Timekeeper;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The stored side of the outbox. */
final class OutboxStore {
    /** Few, since one entry may hold millions of characters. */
    private static final int READ_AT_ONCE = 5;

    private final Documents<OutboxEntry> waiting;

    /** Apart from the others, so that however many pile up, a start does not read them. */
    private final Documents<OutboxEntry> setAside;

    private final Documents<Progress> progress;
    private final Documents<Arrival> arrivals;
    private final Commits commits;
    private final ReplyFiles files;
    private final Timekeeper time;

    OutboxStore(Store store, Commits commits, ReplyFiles files, Timekeeper time) {
        this.time = time;
        this.files = files;
        this.waiting = new Documents<>(store, "outbox", OutboxEntry.class);
        this.setAside = new Documents<>(store, "outbox-undelivered", OutboxEntry.class);
        this.progress = new Documents<>(store, "outbox-progress", Progress.class);
        this.arrivals = new Documents<>(store, "outbox-arrivals", Arrival.class);
        this.commits = commits;
    }

    void add(Transaction transaction, OutboxEntry entry) {
        transaction.write(waiting.put(key(entry), entry));
    }

    /** Goes with {@link #add} in a cluster. */
    void announce(Transaction transaction, String account, Arrival arrival) {
        transaction.write(arrivals.put(arrivalKey(account, arrival.number()), arrival));
    }

    /** By rising number, and all from one moment. */
    List<Arrival> arrivalsOf(String account) {
        return arrivals.withPrefix(Keys.join(account, ""));
    }

    boolean isAnnounced(OutboxEntry entry) {
        return arrivals.get(arrivalKey(entry.route().channel(), entry.number())).isPresent();
    }

    CompletableFuture<Void> removeArrival(String account, long number) {
        return commits.write(List.of(arrivals.remove(arrivalKey(account, number))));
    }

    private static String arrivalKey(String account, long number) {
        return Keys.join(account, Documents.key(number));
    }

    /** Oldest first, for as long as the visitor answers true. False if it did not. */
    @CanIgnoreReturnValue
    boolean scanWaiting(Predicate<PendingSend> visitor) {
        return scanEntries(entry -> visitor.test(withProgress(entry)));
    }

    /** As {@link #scanWaiting}, without reading how far each has got. */
    @CanIgnoreReturnValue
    boolean scanEntries(Predicate<OutboxEntry> visitor) {
        return scan(waiting, "", false, visitor);
    }

    /** Newest first, for as long as the visitor answers true. */
    void scanUndelivered(Predicate<PendingSend> visitor) {
        scan(setAside, "", true, entry -> visitor.test(withProgress(entry)));
    }

    /** Keys are digits, so a range that is too large to hold is split by its next digit. */
    private boolean scan(
            Documents<OutboxEntry> entries, String prefix, boolean reversed, Predicate<OutboxEntry> visitor) {
        return entries.ifAtMost(READ_AT_ONCE, prefix)
                .map(few -> (reversed ? few.reversed() : few).stream().allMatch(visitor))
                .orElseGet(() -> IntStream.range(0, 10)
                        .allMatch(digit -> scan(entries, prefix + (reversed ? 9 - digit : digit), reversed, visitor)));
    }

    OutboxAdmin.Counts counts() {
        return new OutboxAdmin.Counts(waiting.count(), setAside.count());
    }

    Optional<PendingSend> load(long number) {
        return waiting.get(Documents.key(number)).map(this::withProgress);
    }

    Optional<PendingSend> findUndelivered(long number) {
        return setAside.get(Documents.key(number)).map(this::withProgress);
    }

    /** Waiting or set aside. It may be given up on, or retried, between two reads. */
    Optional<PendingSend> find(long number) {
        return load(number).or(() -> findUndelivered(number)).or(() -> load(number));
    }

    /** As {@link #save}, for an entry that has just been given up on, or is to be tried again. */
    CompletableFuture<Void> move(OutboxEntry entry, Progress changed) {
        Documents<OutboxEntry> from = changed.undelivered() ? waiting : setAside;
        Documents<OutboxEntry> to = changed.undelivered() ? setAside : waiting;
        return commits.write(List.of(
                from.remove(key(entry)),
                to.put(key(entry), entry),
                progress.put(key(entry), changed),
                step(entry, changed.undelivered() ? TraceStep.Kind.UNDELIVERED : TraceStep.Kind.RETRIED)));
    }

    PendingSend withProgress(OutboxEntry entry) {
        return new PendingSend(entry, progress.get(key(entry)).orElseGet(() -> Progress.none(entry.createdAt())));
    }

    /** Completes once it is stored, however many tries that takes. */
    CompletableFuture<Void> save(OutboxEntry entry, Progress changed) {
        return commits.write(List.of(progress.put(key(entry), changed)));
    }

    CompletableFuture<Void> remove(OutboxEntry entry) {
        List<Change> changes = new ArrayList<>(files.delivered(entry));
        changes.add(waiting.remove(key(entry)));
        changes.add(progress.remove(key(entry)));
        changes.add(step(entry, TraceStep.Kind.DELIVERED));
        return commits.write(changes);
    }

    /** What sets aside an entry that does not wait, and may have left the outbox. */
    List<Change> comingBack(OutboxEntry entry, Progress changed) {
        List<Change> changes = new ArrayList<>(files.undelivered(entry));
        changes.add(setAside.put(key(entry), entry));
        changes.add(progress.put(key(entry), changed));
        changes.add(step(entry, TraceStep.Kind.UNDELIVERED));
        return changes;
    }

    /** Removes an entry that no sender has, whether it waits or is set aside. Blocks until that is stored. */
    void discard(OutboxEntry entry) {
        CommitLoop.await(commits.attempt(transaction -> {
            List.of(waiting, setAside, progress).forEach(space -> transaction.write(space.remove(key(entry))));
            entry.files().forEach(file -> files.remove(transaction, file));
            transaction.write(step(entry, TraceStep.Kind.DISCARDED));
        }));
    }

    Optional<Progress> progressOf(long number) {
        return progress.get(Documents.key(number));
    }

    private Change step(OutboxEntry entry, TraceStep.Kind kind) {
        return Steps.ofRun(entry.about(), time.wallClock(), kind, Long.toString(entry.number()));
    }

    private static String key(OutboxEntry entry) {
        return Documents.key(entry.number());
    }
}

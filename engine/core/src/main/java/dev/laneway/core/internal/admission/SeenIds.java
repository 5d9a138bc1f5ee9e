package dev.laneway.core.internal.admission;

import dev.laneway.core.admission.Admitted;
import dev.laneway.core.internal.command.Command;
import dev.laneway.core.internal.commit.Commits;
import dev.laneway.core.internal.commit.Transaction;
import dev.laneway.core.internal.session.GroupReads;
import dev.laneway.core.internal.session.SessionServices;
import dev.laneway.core.message.Entry;
import dev.laneway.core.store.Change;
import dev.laneway.core.store.Store;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.sdk.Route;
import java.time.Duration;
import java.util.HashSet;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** The ids that were admitted in the last seven days. Confined to a commit loop, but for the static methods. */
public final class SeenIds {
    private static final Duration KEPT = Duration.ofDays(7);
    private static final int SWEEP_GROUP = 2000;

    private final SessionServices node;
    private final GroupReads reads;

    /** Marked in the group of jobs that is about to be committed, so the store does not have them yet. */
    private final Set<String> uncommitted = new HashSet<>();

    SeenIds(SessionServices node, GroupReads reads) {
        this.node = node;
        this.reads = reads;
    }

    /** Forgets the old ids, a small group at a time, so that admissions get their turn in between. */
    public static void sweep(Store store, Commits commits, Timekeeper time) {
        CompletableFuture<Void> unused = commits.post(transaction -> {
            long cutOff = time.wallClock() - KEPT.toMillis();
            if (store.oldestSeen().orElse(cutOff) < cutOff) {
                transaction.write(new Change.ForgetSeen(cutOff, SWEEP_GROUP));
                transaction.afterCommit(() -> sweep(store, commits, time));
            }
        });
    }

    /** The answer to a submission whose id came with the message of this number. */
    public static Admitted duplicateOf(long number, Command command, String text, Store store) {
        Optional<Entry> earlier = store.message(number);
        String prompt = command instanceof Command.Prompt it ? it.text() : text;
        return new Admitted.Duplicate(
                earlier,
                earlier.map(entry -> entry.message().content())
                        // A text that a filter or an edit has changed no longer shows what was sent.
                        .filter(content -> content.details().parts().isEmpty())
                        .map(content -> content.text().equals(prompt))
                        .orElse(true));
    }

    /** The stored message that holds the platform's message with this id, as of the last commit. */
    public static Optional<Entry> find(Route route, String id, Store store) {
        OptionalLong number = store.seen(Prepared.seenKey(route, id));
        return number.isEmpty()
                ? Optional.empty()
                : store.message(number.getAsLong())
                        .filter(entry -> entry.message().content().holds(id));
    }

    Optional<Admitted> duplicate(Prepared from) {
        String key = from.seenKey();
        return uncommitted.contains(key)
                ? Optional.of(new Admitted.Duplicate(Optional.empty(), true))
                : reads.seen(key)
                        .map(number -> duplicateOf(
                                number, from.command(), from.content().text(), node.store));
    }

    void mark(Transaction transaction, Prepared from, long number) {
        String key = from.seenKey();
        transaction.write(new Change.MarkSeen(key, number, node.time.wallClock()));
        uncommitted.add(key);
        transaction.afterCommit(() -> uncommitted.remove(key));
    }
}

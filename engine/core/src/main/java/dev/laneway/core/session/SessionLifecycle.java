package dev.laneway.core.session;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.laneway.core.commit.CommitLoop;
import dev.laneway.core.commit.Transaction;
import dev.laneway.core.message.Entry;
import dev.laneway.core.store.RunRecord;
import dev.laneway.core.store.Store;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Takes all sessions through a start and a stop. Its methods block, so they are not for the commit loop. */
@Singleton
public final class SessionLifecycle {
    /** Sessions restored in one transaction, so that a full store needs no more memory to start than to run. */
    private static final int RESTORE_GROUP = 500;

    private final Sessions sessions;
    private final Claims claims;
    private final CommitLoop loop;
    private final Store store;
    private volatile boolean draining;

    @Inject
    SessionLifecycle(Sessions sessions, Claims claims, CommitLoop loop, Store store) {
        this.sessions = sessions;
        this.claims = claims;
        this.loop = loop;
        this.store = store;
    }

    /** Loads the sessions that have work: those with a cut run first, then by their oldest message. None starts yet. */
    public void restore() {
        Map<String, RunRecord> runs =
                store.openRuns().stream().collect(Collectors.toMap(RunRecord::session, run -> run));
        Map<String, Leftover> left = new LinkedHashMap<>();
        store.scanOpen(open -> {
            Entry entry = store.message(open.number()).orElseThrow();
            left.computeIfAbsent(entry.message().session(), key -> new Leftover(new ArrayList<>(1), runs.get(key)))
                    .open()
                    .add(entry);
        });
        List<String> keys = left.keySet().stream()
                .sorted(Comparator.comparing(key -> !runs.containsKey(key)))
                .toList();
        loop.post(transaction -> sessions.expect(left));
        for (List<String> group : Lists.partition(keys, RESTORE_GROUP)) {
            CommitLoop.await(loop.attempt(transaction -> group.forEach(key -> sessions.state(transaction, key))));
        }
        loop.post(transaction -> sessions.expect(Map.of()));
    }

    /** Lets turns start, in the sessions whose keys pass the test. */
    public void resume(Predicate<String> keys) {
        // One job, so that no session can start ahead of those that were held back before it.
        loop.post(transaction -> {
            claims.allow(key -> !draining && keys.test(key));
            // Also those whose runtime is missing, so that their senders are told.
            reclaim(transaction, slot -> !claims.isPaused(slot));
        });
    }

    /** Starts the sessions that were held back and need be no longer. Never blocks. */
    public void reconsider() {
        loop.post(transaction -> reclaim(transaction, claims::mayStart));
    }

    private void reclaim(Transaction transaction, Predicate<Slot> which) {
        claims.heldBack().stream()
                .filter(slot -> claims.isHeldBack(slot) && which.test(slot))
                .forEach(slot -> sessions.reclaim(transaction, slot));
    }

    /** Starts no more turns. The result completes when the runs that are live now have ended. */
    public CompletableFuture<Void> drain() {
        draining = true;
        return CompletableFuture.allOf(loop.read(() -> sessions.slots().values().stream()
                .map(slot -> slot.live)
                .filter(Objects::nonNull)
                .map(live -> requireNonNull(live).exited())
                .toArray(CompletableFuture<?>[]::new)));
    }

    /** Cuts the runs that are still live, so that the next start resumes them without counting a crash. */
    public CompletableFuture<Void> suspend() {
        return loop.settle(sessions::suspend);
    }
}

package dev.laneway.core.internal.shard;

import static java.util.Objects.requireNonNull;

import dev.laneway.core.admission.Admitted;
import dev.laneway.core.internal.admission.Prepared;
import dev.laneway.core.store.StoreException;
import dev.laneway.core.time.Timekeeper;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * Takes submissions to their shards in a cluster, and tries again while a shard moves or a call is lost. The id makes that
 * safe. A session has one call under way at a time, with all that has queued up for it, so that no try overtakes another.
 */
final class Forwarder {
    private static final int MOST_IN_A_CALL = 256;
    private static final long MOST_BYTES_IN_A_CALL = 1 << 20;

    private final ShardRouter router;
    private final Timekeeper time;

    /** A session is here for as long as it has a submission without an answer. */
    private final Map<String, Deque<Pending>> lines = new HashMap<>();

    Forwarder(ShardRouter router, Timekeeper time) {
        this.router = router;
        this.time = time;
    }

    /**
     * The result fails with a {@link StoreException}, which is of the kind {@code UNKNOWN} if any try may have been stored.
     *
     * @param ready what it must wait for, and the session's later submissions with it. It must not fail.
     */
    CompletableFuture<Admitted> admit(int shard, Prepared prepared, CompletableFuture<?> ready) {
        Pending pending = new Pending(prepared, ready, time.now());
        boolean isFirst;
        synchronized (this) {
            Deque<Pending> line = lines.computeIfAbsent(prepared.session(), session -> new ArrayDeque<>());
            isFirst = line.isEmpty();
            line.add(pending);
        }
        if (isFirst) {
            sendFrom(pending, shard);
        }
        return pending.answer;
    }

    private void sendFrom(Pending first, int shard) {
        var unused = first.ready.thenRun(() -> send(shard, first.prepared.session()));
    }

    private void send(int shard, String session) {
        List<Pending> batch = nextBatch(session);
        long sentAt = time.wallClock();
        List<ShardCalls.Attempt> attempts = batch.stream()
                .map(pending -> new ShardCalls.Attempt(pending.prepared, pending.inDoubtSince))
                .toList();
        var unused = CompletableFuture.completedFuture(attempts)
                .thenCompose(all -> router.send(shard, ShardCalls.class, calls -> calls.admit(all)))
                .exceptionally(failure ->
                        Collections.nCopies(batch.size(), ShardCalls.Result.of(failure, StoreException.Kind.UNKNOWN)))
                .thenAccept(results -> {
                    for (int index = 0; index < batch.size(); index++) {
                        settle(batch.get(index), results.get(index), sentAt);
                    }
                    goOn(shard, session, batch);
                });
    }

    private synchronized List<Pending> nextBatch(String session) {
        List<Pending> batch = new ArrayList<>();
        long bytes = 0;
        for (Pending pending : requireNonNull(lines.get(session))) {
            if (!pending.ready.isDone() || batch.size() == MOST_IN_A_CALL || bytes > MOST_BYTES_IN_A_CALL) {
                break;
            }
            batch.add(pending);
            bytes += pending.prepared.content().textBytes();
        }
        return batch;
    }

    /** Gives it its answer, unless it is to be tried again. */
    private void settle(Pending pending, ShardCalls.Result result, long sentAt) {
        if (result.answer() != null) {
            pending.answer.complete(result.answer());
            return;
        }
        boolean isInDoubt = result.kind() == StoreException.Kind.UNKNOWN;
        if (isInDoubt && pending.inDoubtSince == 0) {
            pending.inDoubtSince = sentAt;
        }
        if (!(isInDoubt || result.kind() == StoreException.Kind.FENCED) || !router.mayRepeat(pending.began)) {
            pending.answer.completeExceptionally(new StoreException(
                    pending.inDoubtSince == 0 ? result.kind() : StoreException.Kind.UNKNOWN, result.failure(), null));
        }
    }

    private void goOn(int shard, String session, List<Pending> sent) {
        List<Pending> again =
                sent.stream().filter(pending -> !pending.answer.isDone()).toList();
        Pending next;
        synchronized (this) {
            Deque<Pending> line = requireNonNull(lines.get(session));
            sent.forEach(pending -> line.removeFirst());
            again.reversed().forEach(line::addFirst);
            next = line.peek();
            if (next == null) {
                lines.remove(session);
                return;
            }
        }
        if (again.isEmpty()) {
            sendFrom(next, shard);
        } else {
            var unused = router.pause().thenRun(() -> send(shard, session));
        }
    }

    private static final class Pending {
        final Prepared prepared;
        final CompletableFuture<?> ready;
        final long began;
        final CompletableFuture<Admitted> answer = new CompletableFuture<>();
        long inDoubtSince;

        Pending(Prepared prepared, CompletableFuture<?> ready, long began) {
            this.prepared = prepared;
            this.ready = ready;
            this.began = began;
        }
    }
}

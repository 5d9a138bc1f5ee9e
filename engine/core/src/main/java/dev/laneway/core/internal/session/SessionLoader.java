package dev.laneway.core.internal.session;

import dev.laneway.core.store.RunRecord;
import dev.laneway.core.store.Store;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Finds the sessions that have work when a shard is loaded, and calls them from the {@link Reserve} a few at a time. */
public final class SessionLoader {
    /** A start waits for this many sessions to be loaded. The rest load behind the first turns. */
    private static final int LOADED_AT_START = 2000;

    private final Sessions sessions;
    private final Store store;
    private final CompletableFuture<Void> started = new CompletableFuture<>();
    private boolean isCalling;
    private int called;

    public SessionLoader(Sessions sessions) {
        this.sessions = sessions;
        store = sessions.node.store;
    }

    /**
     * Counts the shard's open messages and puts their sessions into the reserve. It writes nothing.
     *
     * @return the sessions to {@linkplain TurnStarts#call call} before any other job: those with a run, then the first in line
     */
    public List<String> scan() {
        ShardContext shard = sessions.shard;
        Set<String> first = new LinkedHashSet<>();
        shard.liveRuns().all().forEach(run -> first.add(run.session()));
        store.openRuns().stream()
                .sorted(Comparator.comparingLong(run -> Math.abs(run.id().number())))
                .map(RunRecord::session)
                .filter(shard::owns)
                .forEach(first::add);
        Set<Long> placed = new HashSet<>();
        shard.scanOpen(message -> {
            sessions.residents.counts.add(message.owner(), new Amount(1, message.textBytes(), message.fileBytes()));
            sessions.announcedUpTo =
                    shard.isFirstLoad() ? Math.max(sessions.announcedUpTo, Math.abs(message.number())) : 0;
            if (!first.contains(message.session()) && placed.add(Fingerprints.of(message.session()))) {
                String runtime = sessions.node.runtimes.resolve(message.runtime(), message.channel());
                sessions.residents.reserve.add(
                        new Reserve.TurnKind(message.lanes(), runtime), message.owner(), message.number());
            }
        });
        first.addAll(keysOf(sessions.residents.reserve.call()));
        sessions.residents.called.addAll(first);
        sessions.node.backlog.replace(shard.index(), sessions.residents.counts);
        sessions.node.lanes.countUnloaded(shard.index(), sessions.residents.reserve::sizeFor);
        return List.copyOf(first);
    }

    /** Completes once a small store is wholly loaded, or a large one has enough in line. */
    public CompletableFuture<Void> started() {
        return started;
    }

    /** Must follow each commit, since any may have made room. */
    public void callMore() {
        if (isCalling) {
            return;
        }
        isCalling = sessions.residents.reserve.hasCallable();
        if (!isCalling || called >= LOADED_AT_START) {
            started.complete(null);
        }
        if (isCalling) {
            // Here and not in the job: a job can share its group with a message that is in the reserve and not yet
            // stored.
            List<Long> numbers = sessions.residents.reserve.call();
            sessions.shard.post(null, transaction -> {
                List<String> keys = keysOf(numbers);
                sessions.residents.called.addAll(keys);
                transaction.afterCommit(() -> {
                    keys.forEach(key ->
                            sessions.shard.post(key, later -> sessions.starts().call(later, key, true)));
                    sessions.shard.post(null, later -> isCalling = false);
                });
            });
        }
    }

    private List<String> keysOf(List<Long> numbers) {
        called += numbers.size();
        Reserve reserve = sessions.residents.reserve;
        List<String> keys = new ArrayList<>();
        for (long number : numbers) {
            Optional<String> key = store.sessionOf(number);
            if (key.isEmpty()) {
                reserve.wasErased(number);
            } else if (!reserve.wasVacated(key.get(), number)) {
                keys.add(key.get());
            }
        }
        return keys;
    }
}

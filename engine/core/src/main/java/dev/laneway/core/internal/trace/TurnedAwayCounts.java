package dev.laneway.core.internal.trace;

import dev.laneway.core.api.TurnedAway;
import dev.laneway.core.internal.commit.Commits;
import dev.laneway.core.message.Keys;
import dev.laneway.core.message.Requester;
import dev.laneway.core.store.Change;
import dev.laneway.core.store.Store;
import dev.laneway.core.time.Timekeeper;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/**
 * Counts what was never admitted. Anybody can add to it, so it is kept in memory and stored at most once a minute, and
 * each cause has room of its own: a busy group's chatter cannot push out the colleague who is not let in. In a
 * cluster, one node at a time keeps the counts.
 */
@Singleton
public final class TurnedAwayCounts implements TurnedAwayCalls {
    private static final String SPACE = "turned-away";
    private static final int KEPT_FOR_EACH_CAUSE = 500;

    private static final long STORE_EVERY_MS = 60_000;

    private final Store store;
    private final Commits commits;
    private final Timekeeper time;

    /** By key, the stalest first. */
    private final Map<TurnedAway.Cause, SequencedMap<String, TurnedAway>> byCause =
            new EnumMap<>(TurnedAway.Cause.class);

    /** What the store has, or is about to have. */
    private Map<String, TurnedAway> stored = Map.of();

    private boolean isSaveDue;

    @Inject
    TurnedAwayCounts(Store store, Commits commits, Timekeeper time) {
        this.store = store;
        this.commits = commits;
        this.time = time;
    }

    public synchronized void restore() {
        store.values(SPACE, "", Integer.MAX_VALUE).entrySet().stream()
                .map(row -> read(Keys.split(row.getKey()), Keys.split(row.getValue())))
                .sorted(Comparator.comparing(TurnedAway::last))
                .forEach(line -> linesOf(line.cause()).put(keyOf(line), line));
        stored = all();
    }

    /** Forgets the counts in memory, for a node that keeps them no longer. */
    public synchronized void clear() {
        byCause.clear();
        stored = Map.of();
    }

    @Override
    public CompletableFuture<Void> add(List<TurnedAway> lines) {
        lines.forEach(this::add);
        return CompletableFuture.completedFuture(null);
    }

    private synchronized void add(TurnedAway one) {
        SequencedMap<String, TurnedAway> lines = linesOf(one.cause());
        String key = keyOf(one);
        TurnedAway before = lines.get(key);
        lines.putLast(
                key,
                before == null
                        ? one
                        : new TurnedAway(
                                one.channel(),
                                one.chat(),
                                one.senderId(),
                                one.cause(),
                                before.count() + 1,
                                before.first(),
                                one.last(),
                                one.lastId()));
        if (lines.size() > KEPT_FOR_EACH_CAUSE) {
            lines.pollFirstEntry();
        }
        saveLater();
    }

    @Override
    public synchronized CompletableFuture<List<TurnedAway>> of(Requester person) {
        return CompletableFuture.completedFuture(all().values().stream()
                .filter(isOf(person))
                .sorted(Comparator.comparing(TurnedAway::last).reversed())
                .toList());
    }

    @Override
    public CompletableFuture<Void> forget(Requester person) {
        return removeIf(isOf(person));
    }

    @Override
    public CompletableFuture<Void> forgetBefore(long time) {
        return removeIf(line -> line.last().toEpochMilli() < time);
    }

    private static Predicate<TurnedAway> isOf(Requester person) {
        return line -> Requester.of(line.channel(), line.senderId(), false).equals(person);
    }

    /** The result fails if the store does not take the change now, which is then still made once it can be. */
    private synchronized CompletableFuture<Void> removeIf(Predicate<TurnedAway> matches) {
        byCause.values().forEach(lines -> lines.values().removeIf(matches));
        return flush();
    }

    /** Never blocks. The result fails if the store cannot write now. */
    public synchronized CompletableFuture<Void> flush() {
        CompletableFuture<Void> unused = save();
        return commits.attempt(transaction -> {}).thenRun(() -> {});
    }

    /** The minute begins once the last save is stored, so that saves do not pile up behind a store that is full. */
    private synchronized void saveLater() {
        if (!isSaveDue) {
            isSaveDue = true;
            time.after(STORE_EVERY_MS, () -> {
                var unused = save().whenComplete((done, failure) -> saved());
            });
        }
    }

    private synchronized void saved() {
        isSaveDue = false;
        if (!stored.equals(all())) {
            saveLater();
        }
    }

    private synchronized CompletableFuture<Void> save() {
        Map<String, TurnedAway> now = all();
        List<Change> changes = new ArrayList<>();
        for (String key : stored.keySet()) {
            if (!now.containsKey(key)) {
                changes.add(new Change.RemoveValue(SPACE, key));
            }
        }
        now.forEach((key, line) -> {
            if (!line.equals(stored.get(key))) {
                changes.add(new Change.PutValue(SPACE, key, valueOf(line)));
            }
        });
        stored = now;
        return commits.write(changes);
    }

    private Map<String, TurnedAway> all() {
        Map<String, TurnedAway> all = new HashMap<>();
        byCause.values().forEach(all::putAll);
        return all;
    }

    private SequencedMap<String, TurnedAway> linesOf(TurnedAway.Cause cause) {
        return byCause.computeIfAbsent(cause, first -> new LinkedHashMap<>());
    }

    private static String keyOf(TurnedAway line) {
        return Keys.join(
                line.channel(), line.chat(), line.senderId(), line.cause().name());
    }

    private static String valueOf(TurnedAway line) {
        return Keys.join(
                Long.toString(line.count()),
                Long.toString(line.first().toEpochMilli()),
                Long.toString(line.last().toEpochMilli()),
                line.lastId());
    }

    private static TurnedAway read(List<String> key, List<String> value) {
        return new TurnedAway(
                key.get(0),
                key.get(1),
                key.get(2),
                TurnedAway.Cause.valueOf(key.get(3)),
                Long.parseLong(value.get(0)),
                Instant.ofEpochMilli(Long.parseLong(value.get(1))),
                Instant.ofEpochMilli(Long.parseLong(value.get(2))),
                value.get(3));
    }
}

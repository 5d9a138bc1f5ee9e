package dev.laneway.core.internal.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laneway.core.api.TurnedAway;
import dev.laneway.core.internal.commit.Commits;
import dev.laneway.core.message.Excerpts;
import dev.laneway.core.message.Keys;
import dev.laneway.core.message.Requester;
import dev.laneway.core.store.Change;
import dev.laneway.core.store.Store;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.Sender;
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
 * each cause has room of its own: a busy group's chatter cannot push out the colleague who is not let in.
 */
@Singleton
public final class TurnedAwayLog {
    private static final String SPACE = "turned-away";
    private static final int KEPT_FOR_EACH_CAUSE = 500;
    private static final int ID_LENGTH = 200;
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
    TurnedAwayLog(Store store, Commits commits, Timekeeper time) {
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

    /** Never blocks. */
    public void add(Route route, Sender sender, String id, TurnedAway.Cause cause) {
        Instant now = Instant.ofEpochMilli(time.wallClock());
        add(new TurnedAway(route.channel(), cut(route.chat()), cut(sender.id()), cause, 1, now, now, cut(id)));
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

    /** Latest first. */
    public synchronized List<TurnedAway> of(String channel, String senderId) {
        return all().values().stream()
                .filter(isOf(channel, senderId))
                .sorted(Comparator.comparing(TurnedAway::last).reversed())
                .toList();
    }

    public static Predicate<TurnedAway> isOf(String channel, String senderId) {
        Requester person = Requester.of(channel, cut(senderId), false);
        return line -> Requester.of(line.channel(), line.senderId(), false).equals(person);
    }

    /** The change is stored ahead of any that is asked of {@link Commits} after it. */
    public synchronized void removeIf(Predicate<TurnedAway> matches) {
        byCause.values().forEach(lines -> lines.values().removeIf(matches));
        flush();
    }

    /** Never blocks. */
    public synchronized void flush() {
        CompletableFuture<Void> unused = save();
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

    /** As a store gives it back, so that half of a surrogate pair cannot leave a row that no key here names. */
    private static String cut(String id) {
        return new String(Excerpts.oneLine(id, ID_LENGTH).getBytes(UTF_8), UTF_8);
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

package dev.laneway.core.internal.usage;

import dev.laneway.core.message.Keys;
import dev.laneway.core.message.Message;
import dev.laneway.core.store.Change;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/**
 * The usage that one shard has counted today. Any thread may call it.
 *
 * <p>The store has a space for each day, and in it rows under the key {@code owner:agent:writer}. A ledger begins its rows at
 * zero under a writer's name of its own, and stores their whole sums. So counting reads nothing, a job may run twice, and no
 * shard or process overwrites another's counts. A reader adds up the rows.
 */
public final class UsageLedger {
    /** Past this many rows it goes on under a new name, so that its memory is bounded. */
    private static final int MOST_ROWS = 10_000;

    private final Map<String, Row> rows = new HashMap<>();
    private LocalDate day = LocalDate.MIN;
    private String writer = "";

    static LocalDate dayOf(long wallClock) {
        return LocalDate.ofInstant(Instant.ofEpochMilli(wallClock), ZoneOffset.UTC);
    }

    static String spaceOf(LocalDate day) {
        return "usage:" + day;
    }

    /** How the keys of an owner's rows with an agent begin. */
    static String prefixOf(String owner, String agent) {
        return Keys.join(owner, agent, "");
    }

    /** Counts for the owner of a run's first message, on the day on which the run is launched. */
    public synchronized Meter meterFor(Message lead, long wallClock) {
        LocalDate today = dayOf(wallClock);
        if (!today.equals(day) || rows.size() >= MOST_ROWS) {
            rows.clear();
            day = today;
            writer = Long.toUnsignedString(ThreadLocalRandom.current().nextLong(), Character.MAX_RADIX);
        }
        return new Meter(rows.computeIfAbsent(
                prefixOf(lead.origin().owner(), lead.agent()), prefix -> new Row(spaceOf(today), prefix + writer)));
    }

    static final class Row {
        private final String space;
        private final String key;
        private Counts counts = Counts.NONE;

        private Row(String space, String key) {
            this.space = space;
            this.key = key;
        }

        synchronized void add(Counts more) {
            counts = counts.plus(more);
        }

        synchronized Change write() {
            return new Change.PutValue(space, key, counts.stored());
        }
    }
}

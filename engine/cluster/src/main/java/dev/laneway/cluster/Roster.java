package dev.laneway.cluster;

import com.google.common.collect.Comparators;
import dev.laneway.core.store.StoreException;
import dev.laneway.postgres.Membership;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** The table of nodes, as this node last read it. One thread reads the database, and any may ask what it found. */
final class Roster {
    private final Membership table;
    private final Timing timing;
    private volatile List<Row> rows = List.of();
    private long lastRead = System.nanoTime();
    private long inContactSince = lastRead;
    private boolean hasLostContact = true;

    Roster(Membership table, Timing timing) {
        this.table = table;
        this.timing = timing;
    }

    /**
     * A row's silence counts only for as long as this node has been reading the table without a break. After a restart of
     * the database every row is old, and no node is to blame.
     */
    List<Row> read() {
        List<Membership.Member> stored;
        try {
            stored = table.members();
        } catch (StoreException e) {
            lostContact();
            throw e;
        }
        if (hasLostContact || sinceLastRead().compareTo(timing.life()) > 0) {
            inContactSince = System.nanoTime();
        }
        hasLostContact = false;
        lastRead = System.nanoTime();
        Duration watched = Duration.ofNanos(lastRead - inContactSince);
        rows = stored.stream()
                .map(row -> new Row(
                        row.id(),
                        NodeAddress.of(row.address()),
                        Details.parse(row.details()),
                        Comparators.min(row.silentFor(), watched)))
                .toList();
        return rows;
    }

    void lostContact() {
        hasLostContact = true;
    }

    Duration sinceLastRead() {
        return Duration.ofNanos(System.nanoTime() - lastRead);
    }

    boolean hasKey(String fingerprint) {
        return rows.stream().anyMatch(row -> fingerprint.equals(row.details.key));
    }

    boolean places(String node, String unit) {
        return rows.stream().anyMatch(row -> row.id.equals(node) && row.details.units.contains(unit));
    }

    boolean anyPlaces(String unit) {
        return rows.stream().anyMatch(row -> row.details.units.contains(unit));
    }

    record Row(String id, NodeAddress address, Details details, Duration silence) {
        boolean isSilentFor(Duration time) {
            return silence.compareTo(time) >= 0;
        }
    }

    /**
     * What a node says of itself in its row.
     *
     * @param key the fingerprint of its TLS key
     * @param member whether it is part of a cluster, which it says before it takes any unit
     * @param units those that its configuration names
     */
    record Details(String key, boolean member, Set<String> units) {
        /** A row that this release cannot read is of a node that it does not trust. */
        static Details parse(String json) {
            try {
                return JsonMapper.shared().readValue(json, Details.class);
            } catch (JacksonException e) {
                return new Details("", false, Set.of());
            }
        }

        String json() {
            return JsonMapper.shared().writeValueAsString(new Details(key, member, new TreeSet<>(units)));
        }
    }
}

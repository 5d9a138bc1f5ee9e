package dev.laneway.cluster;

import dev.laneway.core.store.StoreException;
import dev.laneway.postgres.Membership;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** The table of nodes in memory, with a connection for each node that a test can cut. */
final class MemoryTable {
    private final Map<String, Row> rows = new LinkedHashMap<>();
    private final Set<String> removed = new HashSet<>();
    private final Set<String> keptAlive = new HashSet<>();
    private final Map<String, Lease> leases = new HashMap<>();
    private final Map<String, String> values = new HashMap<>();

    synchronized boolean has(String id) {
        return rows.containsKey(id);
    }

    synchronized Set<String> removed() {
        return Set.copyOf(removed);
    }

    synchronized Optional<String> holderOf(String lease) {
        return Optional.ofNullable(leases.get(lease)).map(Lease::holder);
    }

    /** The row never falls silent, as when its node has lost the others and not the database. */
    synchronized void keepAlive(String id) {
        keptAlive.add(id);
    }

    synchronized boolean remove(String id) {
        leases.values().removeIf(lease -> lease.holder.equals(id));
        return rows.remove(id) != null && removed.add(id);
    }

    synchronized Duration shortestSilence() {
        return rows.values().stream().map(Row::silence).min(Duration::compareTo).orElseThrow();
    }

    private record Row(String address, String details, Instant beat) {
        Duration silence() {
            return Duration.between(beat, Instant.now());
        }
    }

    private record Lease(String holder, Instant until) {}

    final class Connection implements Membership {
        volatile boolean isCut;
        private String self = "";

        private <T> T call(Supplier<T> statement) {
            if (isCut) {
                throw new StoreException(StoreException.Kind.UNAVAILABLE, "The database is out of reach.", null);
            }
            synchronized (MemoryTable.this) {
                return statement.get();
            }
        }

        @Override
        public void join(String id, String address, String details) {
            call(() -> {
                if (removed.contains(id)) {
                    throw new AssertionError("A removed node came back under its old id");
                }
                MemoryTable.this.remove(self);
                self = id;
                return rows.put(id, new Row(address, details, Instant.now()));
            });
        }

        @Override
        public boolean describe(String details) {
            return call(
                    () -> rows.computeIfPresent(self, (id, row) -> new Row(row.address, details, row.beat)) != null);
        }

        @Override
        public boolean heartbeat() {
            return call(() ->
                    rows.computeIfPresent(self, (id, row) -> new Row(row.address, row.details, Instant.now())) != null);
        }

        @Override
        public List<Member> members() {
            return call(() -> rows.entrySet().stream()
                    .map(row -> new Member(
                            row.getKey(),
                            row.getValue().address,
                            row.getValue().details,
                            keptAlive.contains(row.getKey())
                                    ? Duration.ZERO
                                    : row.getValue().silence()))
                    .toList());
        }

        @Override
        public boolean remove(String id) {
            return call(() -> MemoryTable.this.remove(id));
        }

        @Override
        public boolean removeAsMember(String id) {
            return call(() -> has(self) && MemoryTable.this.remove(id));
        }

        @Override
        public boolean acquireLease(String name, String holder, Duration time) {
            return call(() -> {
                Lease lease = leases.get(name);
                boolean isFree = lease == null || lease.holder.equals(holder) || lease.until.isBefore(Instant.now());
                if (isFree && has(self)) {
                    leases.put(name, new Lease(holder, Instant.now().plus(time)));
                }
                return isFree && has(self);
            });
        }

        @Override
        public boolean releaseLease(String name, String holder) {
            return call(() ->
                    leases.computeIfPresent(name, (it, lease) -> lease.holder.equals(holder) ? null : lease) == null);
        }

        @Override
        public String shareIfAbsent(String name, String value) {
            return call(() -> values.computeIfAbsent(name, absent -> value));
        }

        @Override
        public void share(String name, String value) {
            call(() -> values.put(name, value));
        }
    }
}

package dev.laneway.postgres;

import dev.laneway.core.store.Epoch;
import dev.laneway.core.store.StoreException;
import dev.laneway.postgres.Database.Use;
import dev.laneway.postgres.Database.Work;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;

/** The SQL of the table of nodes, and of what a row in it allows: claims and leases. */
final class Nodes implements Membership {
    /**
     * A number below this is one process's own, for what it writes outside any shard. Nobody takes it over, so it needs no
     * fence, and works before its node has joined and after it was removed.
     */
    private static final int LOWEST_SHARED = -(1 << 30);

    private static final String RAISE = """
            INSERT INTO shards SELECT ?, ?, id, 1, 0 FROM (%s) AS node
            ON CONFLICT (shard) DO UPDATE SET owner = excluded.owner, node = excluded.node, epoch = shards.epoch + 1
              WHERE ? OR shards.owner = excluded.owner
            RETURNING epoch, last_commit""";

    private static final String RAISE_SHARED = RAISE.formatted("SELECT id FROM nodes WHERE id = ? FOR KEY SHARE");
    private static final String RAISE_OWN = RAISE.formatted("SELECT 'process ' || ? AS id");

    private static final String LEASE = """
            INSERT INTO leases SELECT ?, ?, id, now() + ? * interval '1 millisecond' FROM nodes WHERE id = ? FOR KEY SHARE
            ON CONFLICT (name) DO UPDATE SET holder = excluded.holder, node = excluded.node, until = excluded.until
              WHERE leases.holder = excluded.holder OR leases.until <= now()
            RETURNING 1""";

    /** Changes to who is a member take turns. */
    private static final String TAKE_TURN = "SELECT pg_advisory_xact_lock(" + DatabaseLock.LOCKS + ", 2)";

    private final Database database;
    private final String process = UUID.randomUUID().toString();

    /** Until it joins, a name that no row has. */
    private volatile String self = "";

    Nodes(Database database) {
        this.database = database;
    }

    String self() {
        return self;
    }

    /** For a store that has the database's lock alone, so that every other row is of a node that is gone. */
    void beAlone() {
        database.transact(Use.COMMITS, connection -> {
            removeWhere(connection, "true");
            return Statements.any(connection, "INSERT INTO nodes (id, details) VALUES (?, '') RETURNING 1", process);
        });
        self = process;
    }

    /** The epochs of a node that had the database alone stay as they are, as SQLite's do when it is closed. */
    void leave() {
        if (!self.isEmpty()) {
            change(connection -> {
                Statements.run(connection, "DELETE FROM nodes WHERE id = ? AND address IS NULL", self);
                removeWhere(connection, "id = ?", self);
                return Statements.any(
                        connection, "DELETE FROM shards WHERE node = 'process ' || ? RETURNING 1", process);
            });
        }
    }

    /** The lock on the node's row makes its removal wait, and then find this shard among the node's. */
    Epoch raise(int shard, String owner, boolean fromAnybody) {
        boolean isOwn = shard < LOWEST_SHARED;
        return database.transact(
                        Use.COMMITS,
                        connection -> Statements.first(
                                connection,
                                isOwn ? RAISE_OWN : RAISE_SHARED,
                                row -> new Epoch(shard, row.getLong(1), row.getLong(2)),
                                shard,
                                owner,
                                isOwn ? process : self,
                                fromAnybody))
                .orElseThrow(() -> StoreException.fenced(shard));
    }

    @Override
    public synchronized void join(String id, String address, String details) {
        if (id.equals(self)) {
            if (!describe(details)) {
                throw Failures.removed();
            }
            return;
        }
        change(connection -> {
            removeWhere(connection, "id = ? OR address IS NULL", self);
            // An earlier try may have been stored without its answer arriving.
            return Statements.any(
                    connection,
                    "INSERT INTO nodes (id, address, details) VALUES (?, ?, ?) ON CONFLICT DO NOTHING RETURNING 1",
                    id,
                    address,
                    details);
        });
        self = id;
    }

    @Override
    public boolean describe(String details) {
        return changes("UPDATE nodes SET details = ?, heard_at = now() WHERE id = ?", details, self);
    }

    @Override
    public boolean heartbeat() {
        return changes("UPDATE nodes SET heard_at = now() WHERE id = ?", self);
    }

    @Override
    public List<Member> members() {
        return database.read(
                Use.MEMBERSHIP,
                connection -> Statements.list(
                        connection,
                        """
                        SELECT id, address, details, greatest(0, extract(epoch FROM now() - heard_at) * 1000)::bigint
                        FROM nodes WHERE address IS NOT NULL ORDER BY joined_at, id""",
                        row -> new Member(
                                row.getString(1),
                                row.getString(2),
                                row.getString(3),
                                Duration.ofMillis(row.getLong(4)))));
    }

    @Override
    public boolean remove(String id) {
        return change(connection -> removeWhere(connection, "id = ?", id));
    }

    @Override
    public boolean removeAsMember(String id) {
        return change(
                connection -> removeWhere(connection, "id = ? AND EXISTS (SELECT FROM nodes WHERE id = ?)", id, self));
    }

    @Override
    public boolean acquireLease(String name, String holder, Duration time) {
        return change(connection -> Statements.any(connection, LEASE, name, holder, time.toMillis(), self));
    }

    @Override
    public boolean releaseLease(String name, String holder) {
        return change(connection -> {
            Statements.run(connection, "DELETE FROM leases WHERE name = ? AND holder = ?", name, holder);
            return !Statements.any(connection, "SELECT FROM leases WHERE name = ? AND until > now()", name);
        });
    }

    @Override
    public String shareIfAbsent(String name, String value) {
        return share(name, value, "shared_values");
    }

    @Override
    public void share(String name, String value) {
        share(name, value, "excluded");
    }

    private String share(String name, String value, String winner) {
        String sql = "INSERT INTO shared_values VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET value = " + winner
                + ".value RETURNING value";
        return change(connection -> Statements.first(connection, sql, row -> row.getString(1), name, value))
                .orElseThrow();
    }

    private boolean changes(String update, Object... arguments) {
        return change(connection -> Statements.any(connection, update + " RETURNING 1", arguments));
    }

    private <T> T change(Work<T> work) {
        return database.transact(Use.MEMBERSHIP, work);
    }

    /** Locks nodes, then shards, then files, which is the order of a claim and of a commit. */
    private static boolean removeWhere(Connection connection, String condition, Object... arguments)
            throws SQLException {
        Statements locking = new Statements().add(TAKE_TURN);
        List<String> found = locking.query(
                "SELECT id FROM nodes WHERE " + condition + " FOR UPDATE", row -> row.getString(1), arguments);
        locking.run(connection);
        if (found.isEmpty()) {
            return false;
        }
        Object ids = found.toArray(String[]::new);
        new Statements()
                .add("UPDATE shards SET epoch = epoch + 1, owner = NULL, node = NULL WHERE node = ANY (?::text[])", ids)
                .add("DELETE FROM nodes WHERE id = ANY (?::text[])", ids)
                .run(connection);
        return true;
    }
}

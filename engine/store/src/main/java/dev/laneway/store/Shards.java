package dev.laneway.store;

import dev.laneway.core.store.Epoch;
import dev.laneway.core.store.StoreException;
import java.sql.SQLException;

/** The SQL of epochs. Each method begins with a write, which makes SQLite wait for another program's lock. */
final class Shards {
    private static final String RAISE = """
            INSERT INTO shards VALUES (?1, ?2, 1, 0)
            ON CONFLICT DO UPDATE SET owner = ?2, epoch = epoch + 1 WHERE ?3 OR owner = ?2
            RETURNING epoch, last_commit""";

    private Shards() {}

    static Epoch raise(Database db, int shard, String owner, boolean fromAnybody) throws SQLException {
        return db.first(RAISE, row -> new Epoch(shard, row.getLong(1), row.getLong(2)), shard, owner, fromAnybody)
                .orElseThrow(() -> StoreException.fenced(shard));
    }

    /** Records a commit's sequence number in its own transaction, or refuses the commit. */
    static void advance(Database db, Epoch epoch, long sequence) throws SQLException {
        String advance = "UPDATE shards SET last_commit = ?3 WHERE shard = ?1 AND epoch = ?2 AND last_commit < ?3";
        if (db.update(advance, epoch.shard(), epoch.number(), sequence) == 0) {
            String current = "SELECT 1 FROM shards WHERE shard = ? AND epoch = ?";
            throw db.first(current, row -> true, epoch.shard(), epoch.number()).isPresent()
                    ? StoreException.outOfSequence(epoch.shard(), sequence)
                    : StoreException.fenced(epoch.shard());
        }
    }
}

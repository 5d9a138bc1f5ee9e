package dev.laneway.store;

import dev.laneway.core.message.SessionKey;
import dev.laneway.core.store.SessionSummary;
import dev.laneway.store.internal.Rows;
import java.sql.SQLException;
import java.util.Optional;
import java.util.function.Predicate;

/** The SQL that lists sessions with whoever last wrote in each. */
final class SessionScan {
    /** Open and ended messages have an index each, so each is asked for its last. */
    private static final String SUMMARIES = """
            SELECT key, updated_at, number, channel, sender_id, sender_name
            FROM sessions LEFT JOIN messages ON number = max(
              ifnull((SELECT max(number) FROM messages WHERE session = key AND open AND role = 'USER'), 0),
              ifnull((SELECT max(number) FROM messages WHERE session = key AND NOT open AND role = 'USER'), 0))
            WHERE
            """;

    private static final String TASKS = SessionKey.TASK_PREFIX;
    private static final String SHOWN_IN_ORDER =
            "(?3 OR number IS NOT NULL OR key < ?4 OR key >= ?5) ORDER BY updated_at DESC, key DESC";

    /** It names no range of keys, so that the index by time gives the order. */
    private static final String ALL = SUMMARIES + SHOWN_IN_ORDER;

    private static final String WITH_PREFIX = SUMMARIES + "key >= ?1 AND key < ?2 AND " + SHOWN_IN_ORDER;

    private SessionScan() {}

    static void scan(Database db, String keyPrefix, boolean withTasks, Predicate<SessionSummary> visitor)
            throws SQLException {
        String past = Rows.pastPrefix(keyPrefix);
        String sql = keyPrefix.isEmpty() ? ALL : WITH_PREFIX;
        db.eachWhile(sql, Rows::summary, visitor, keyPrefix, past, withTasks, TASKS, Rows.pastPrefix(TASKS));
    }

    static Optional<SessionSummary> one(Database db, String key) throws SQLException {
        return db.first(SUMMARIES + "key = ?", Rows::summary, key);
    }
}

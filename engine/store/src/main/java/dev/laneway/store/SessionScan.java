package dev.laneway.store;

import dev.laneway.core.store.SessionSummary;
import dev.laneway.store.internal.Rows;
import java.sql.SQLException;
import java.util.function.Predicate;

/** The SQL that lists sessions with whoever last wrote in each. */
final class SessionScan {
    /** Open and ended messages have an index each, so each is asked for its last. */
    private static final String SUMMARIES = """
            SELECT key, updated_at, number, channel, sender_id, sender_name
            FROM sessions LEFT JOIN messages ON number = max(
              ifnull((SELECT max(number) FROM messages WHERE session = key AND open AND role = 'USER'), 0),
              ifnull((SELECT max(number) FROM messages WHERE session = key AND NOT open AND role = 'USER'), 0))
            %s ORDER BY updated_at DESC, key DESC""";

    private SessionScan() {}

    static void scan(Database db, String keyPrefix, Predicate<SessionSummary> visitor) throws SQLException {
        if (keyPrefix.isEmpty()) {
            db.eachWhile(SUMMARIES.formatted(""), Rows::summary, visitor);
        } else {
            db.eachWhile(
                    SUMMARIES.formatted("WHERE key >= ? AND key < ?"),
                    Rows::summary,
                    visitor,
                    keyPrefix,
                    Rows.pastPrefix(keyPrefix));
        }
    }
}

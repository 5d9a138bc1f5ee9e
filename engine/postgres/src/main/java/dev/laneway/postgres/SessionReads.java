package dev.laneway.postgres;

import dev.laneway.core.message.SessionKey;
import dev.laneway.core.store.SessionRecord;
import dev.laneway.core.store.SessionSummary;
import dev.laneway.postgres.Database.Use;
import dev.laneway.store.internal.Rows;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The SQL that lists sessions. A scan holds no connection while it is visited. */
final class SessionReads {
    private static final int FIRST_PAGE = 100;
    private static final int PAGE = 2000;
    private static final String NEWEST_FIRST = " ORDER BY updated_at DESC, key DESC";

    /** The number of a person's last message in the session {@code key}. Open and ended ones have an index each. */
    private static final String LAST_OF_A_PERSON = """
            greatest(
              (SELECT number FROM messages WHERE brief(session) = brief(key) AND open AND role || '' = 'USER'
                ORDER BY number DESC LIMIT 1),
              (SELECT number FROM messages WHERE brief(session) = brief(key) AND NOT open AND role || '' = 'USER'
                ORDER BY number DESC LIMIT 1))""";

    private final Database database;

    SessionReads(Database database) {
        this.database = database;
    }

    List<SessionRecord> list(String keyPrefix, int offset, int limit) {
        String sql = "SELECT * FROM sessions WHERE " + withPrefix(keyPrefix) + NEWEST_FIRST + " LIMIT ? OFFSET ?";
        return database.read(
                Use.BULK, connection -> Statements.list(connection, sql, Rows::session, keyPrefix, limit, offset));
    }

    Optional<SessionSummary> summary(String key) {
        String sql = summariesWhere("brief(key) = brief(?)");
        return database.read(Use.READS, connection -> Statements.first(connection, sql, Rows::summary, key));
    }

    void scan(String keyPrefix, boolean withTasks, Predicate<SessionSummary> visitor) {
        String sql = summariesWhere(withPrefix(keyPrefix)
                + " AND (? OR NOT starts_with(key, ?) OR " + LAST_OF_A_PERSON + " IS NOT NULL)"
                + " AND updated_at <= ? AND (updated_at < ? OR key < ?)" + NEWEST_FIRST + " LIMIT ?");
        long at = Long.MAX_VALUE;
        String key = "";
        for (int limit = FIRST_PAGE; ; limit = PAGE) {
            Object[] arguments = {keyPrefix, withTasks, SessionKey.TASK_PREFIX, at, at, key, limit};
            List<SessionSummary> page =
                    database.read(Use.BULK, connection -> Statements.list(connection, sql, Rows::summary, arguments));
            if (!page.stream().allMatch(visitor) || page.size() < limit) {
                return;
            }
            at = page.getLast().updatedAt();
            key = page.getLast().key();
        }
    }

    private static String summariesWhere(String chosen) {
        return """
                SELECT key, updated_at, number, channel, sender_id, sender_name
                FROM (SELECT key, updated_at FROM sessions WHERE %s) AS page
                LEFT JOIN LATERAL (SELECT * FROM messages WHERE number = %s LIMIT 1) AS last ON true
                %s""".formatted(chosen, LAST_OF_A_PERSON, NEWEST_FIRST);
    }

    /** A condition on sessions with the prefix as its parameter. For none, it leaves the index by time to the query. */
    private static String withPrefix(String keyPrefix) {
        return keyPrefix.isEmpty() ? "? = ''" : "begins(key, ?)";
    }
}

package dev.laneway.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Iterables;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Keys;
import dev.laneway.core.store.HistoryItem;
import dev.laneway.core.store.OpenMessage;
import dev.laneway.core.store.RunRecord;
import dev.laneway.core.store.SessionRecord;
import dev.laneway.core.store.StoredSession;
import dev.laneway.store.internal.Rows;
import dev.laneway.store.internal.SharedParts;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The SQL that reads messages, and sessions with their messages. */
final class MessageReads {
    /** The index is in the order of sessions. Its numbers are sorted first, so that each page of rows is read once. */
    private static final String OPEN = """
            SELECT number, session, owners, channel, lanes, runtime, ifnull(long_bytes, octet_length(text)), files
            FROM messages WHERE number IN (SELECT number FROM messages INDEXED BY messages_open WHERE open)
            ORDER BY number""";

    /** Every message to an idle session asks this, and needs no second statement. */
    private static final String SESSION = """
            SELECT *, EXISTS (SELECT 1 FROM messages INDEXED BY messages_open WHERE session = ?1 AND open)
              OR EXISTS (SELECT 1 FROM runs WHERE session = ?1) AS busy
            FROM sessions WHERE key = ?1""";

    private static final String HISTORY = """
            SELECT number FROM messages INDEXED BY messages_ended WHERE session = ?1 AND %1$s AND NOT open
            UNION ALL SELECT number FROM messages INDEXED BY messages_open WHERE session = ?1 AND %1$s AND open
            UNION ALL SELECT number FROM replies WHERE session = ?1 AND %1$s
            ORDER BY number""".formatted("number >= ?2 AND number < ?3");

    private static final String ALL_HISTORY = """
            SELECT number FROM messages WHERE number > ?1 UNION ALL SELECT number FROM replies WHERE number > ?1
            ORDER BY number LIMIT ?2""";

    /** The open messages are in no index by sender, so all of them are looked at. The backlog's limit bounds that. */
    private static final String OF_SENDER = """
            SELECT %1$s FROM messages INDEXED BY messages_by_sender WHERE owners = ?1 AND role = 'USER' AND NOT open
            UNION %2$s SELECT %1$s FROM messages NOT INDEXED WHERE owners = ?1 AND role = 'USER'
              AND number IN (SELECT number FROM messages INDEXED BY messages_open WHERE open)""";

    static final String LAST_OF_SENDER = OF_SENDER.formatted("number", "ALL") + " ORDER BY number DESC LIMIT ?2";
    static final String SESSIONS_OF_SENDER = OF_SENDER.formatted("session", "");

    /** A statement for each count of ids, since starting one costs the driver as much as a look-up costs SQLite. */
    private static final List<String> SEEN =
            IntStream.rangeClosed(1, 16).mapToObj(MessageReads::seenAmong).toList();

    private MessageReads() {}

    static void scanOpen(Database db, Consumer<OpenMessage> visitor) throws SQLException {
        Map<String, List<String>> lanes = new HashMap<>();
        db.each(
                OPEN,
                row -> new OpenMessage(
                        row.getLong(1),
                        text(row, 2),
                        Rows.firstOwner(text(row, 3)),
                        text(row, 4),
                        lanes.computeIfAbsent(text(row, 5), Keys::split),
                        row.getString(6),
                        row.getLong(7),
                        Rows.fileBytes(text(row, 8))),
                visitor);
    }

    /** The driver's own getString makes a direct buffer for each value, which a scan of a million rows would feel. */
    private static String text(ResultSet row, int column) throws SQLException {
        return new String(row.getBytes(column), UTF_8);
    }

    /** Those of the ids that were seen, each with the number of its message. */
    static Map<String, Long> seen(Database db, Set<String> keys) throws SQLException {
        Map<String, Long> numbers = new HashMap<>();
        for (List<String> some : Iterables.partition(keys, SEEN.size())) {
            db.each(
                    SEEN.get(some.size() - 1),
                    row -> Map.entry(some.get(row.getInt(1)), row.getLong(2)),
                    found -> numbers.put(found.getKey(), found.getValue()),
                    some.toArray());
        }
        return numbers;
    }

    /** It names an id by its place, because one with half of a surrogate pair would come back changed. */
    private static String seenAmong(int ids) {
        String values =
                IntStream.range(0, ids).mapToObj(at -> "(" + at + ", ?)").collect(Collectors.joining(", "));
        return "SELECT column1, number FROM (VALUES " + values + ") CROSS JOIN seen ON key = column2";
    }

    static Optional<SessionRecord> record(Database db, String key) throws SQLException {
        return db.first("SELECT * FROM sessions WHERE key = ?", Rows::session, key);
    }

    /** @param texts reads the whole text of the message with a number, later and on any thread */
    static Optional<StoredSession> session(Database db, String key, LongFunction<String> texts) throws SQLException {
        return db.first(
                SESSION,
                row -> row.getBoolean("busy")
                        ? withItsWork(db, Rows.session(row), texts)
                        : new StoredSession(Rows.session(row), List.of(), null),
                key);
    }

    private static StoredSession withItsWork(Database db, SessionRecord record, LongFunction<String> texts)
            throws SQLException {
        List<Entry> open = db.list(
                "SELECT * FROM messages INDEXED BY messages_open WHERE session = ? AND open ORDER BY number",
                row -> Rows.waiting(row, texts),
                record.key());
        Optional<RunRecord> run = db.first("SELECT * FROM runs WHERE session = ?", Rows::run, record.key());
        if (open.size() > 1) {
            open.replaceAll(new SharedParts()::in);
        }
        return new StoredSession(record, List.copyOf(open), run.orElse(null));
    }

    static Optional<Entry> whole(Database db, long number) throws SQLException {
        return db.first(
                "SELECT * FROM messages LEFT JOIN long_texts USING (number) WHERE number = ?", Rows::whole, number);
    }

    static List<HistoryItem> history(Database db, String session, long since, long before, int limit, long characters)
            throws SQLException {
        List<Long> numbers = db.list(HISTORY + " DESC LIMIT ?4", row -> row.getLong(1), session, since, before, limit);
        return items(db, numbers, characters).reversed();
    }

    static List<HistoryItem> historyAfter(Database db, @Nullable String session, long after, int limit, long characters)
            throws SQLException {
        List<Long> numbers = session == null
                ? db.list(ALL_HISTORY, row -> row.getLong(1), after, limit)
                : db.list(HISTORY + " LIMIT ?4", row -> row.getLong(1), session, after + 1, Long.MAX_VALUE, limit);
        return items(db, numbers, characters);
    }

    private static List<HistoryItem> items(Database db, List<Long> numbers, long characters) throws SQLException {
        List<HistoryItem> items = new ArrayList<>();
        long left = characters;
        for (long number : numbers) {
            if (left <= 0) {
                break;
            }
            Optional<Entry> message = whole(db, number);
            items.add(
                    message.isPresent()
                            ? new HistoryItem.Asked(message.get())
                            : new HistoryItem.Said(
                                    db.first("SELECT * FROM replies WHERE number = ?", Rows::reply, number)
                                            .orElseThrow()));
            left -= items.getLast().text().length();
        }
        return List.copyOf(items);
    }
}

package dev.laneway.postgres;

import com.google.common.collect.Lists;
import com.google.common.primitives.Longs;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Keys;
import dev.laneway.core.store.HistoryItem;
import dev.laneway.core.store.Lookup;
import dev.laneway.core.store.OpenMessage;
import dev.laneway.core.store.RunRecord;
import dev.laneway.core.store.SessionRecord;
import dev.laneway.core.store.StoredSession;
import dev.laneway.postgres.Database.Use;
import dev.laneway.store.internal.Rows;
import dev.laneway.store.internal.SharedParts;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The SQL that reads many messages, and sessions with their messages. A scan holds no connection while it is visited. */
final class MessageReads {
    private static final int PAGE = 2000;
    private static final long PAGE_BYTES = 1 << 20;

    private static final String OPEN = """
            SELECT number, session, owners, channel, lanes, runtime, files, coalesce(long_bytes,
              octet_length(replace(replace(text, chr(1) || chr(1), ' '), chr(1) || chr(2), ' ')))
            FROM messages WHERE number = ANY (?) AND open::integer = 1 ORDER BY number""";

    private static final String WAITING = "SELECT " + Table.SHORT_MESSAGE.names("") + " FROM messages WHERE open AND ";

    private static final String MESSAGE_SIZES =
            "SELECT number, coalesce(long_bytes, octet_length(text)) FROM messages WHERE ";
    private static final String REPLY_SIZES = "SELECT number, octet_length(coalesce(parts, text)) FROM replies WHERE ";
    private static final String IN_SESSION = "brief(session) = brief(?) AND number >= ? AND number < ?";

    private final Database database;

    MessageReads(Database database) {
        this.database = database;
    }

    /** The index is in the order of sessions, so the numbers alone are read first. */
    void scanOpen(Consumer<OpenMessage> visitor) {
        String all = "SELECT coalesce(array_agg(number ORDER BY number), '{}') FROM messages WHERE open";
        long[] numbers = database.read(
                        Use.BULK,
                        connection -> Statements.first(
                                connection,
                                all,
                                row -> Longs.toArray(
                                        List.of((Long[]) row.getArray(1).getArray()))))
                .orElseThrow();
        Map<String, List<String>> lanes = new HashMap<>();
        Statements.Row<OpenMessage> open = row -> new OpenMessage(
                row.getLong(1),
                row.getString(2),
                Rows.firstOwner(row.getString(3)),
                row.getString(4),
                lanes.computeIfAbsent(row.getString(5), Keys::split),
                row.getString(6),
                row.getLong(8),
                Rows.fileBytes(row.getString(7)));
        for (List<Long> page : Lists.partition(Longs.asList(numbers), PAGE)) {
            database.read(Use.BULK, connection -> Statements.list(connection, OPEN, open, Longs.toArray(page)))
                    .forEach(visitor);
        }
    }

    /** @param texts reads the whole text of the message with a number, later and on any thread */
    Lookup lookUp(Set<String> sessionKeys, Set<String> seenKeys, LongFunction<String> texts) {
        String ofSessions = Texts.isAnyOf("session", sessionKeys);
        Object keys = sessionKeys.toArray(String[]::new);
        return database.read(Use.READS, connection -> {
            Statements reads = new Statements();
            List<Map.Entry<String, Long>> seen = reads.query(
                    "SELECT key, number FROM seen WHERE " + Texts.isAnyOf("key", seenKeys),
                    row -> Map.entry(row.getString(1), row.getLong(2)),
                    (Object) seenKeys.toArray(String[]::new));
            List<SessionRecord> records = reads.query(
                    "SELECT * FROM sessions WHERE " + Texts.isAnyOf("key", sessionKeys), Rows::session, keys);
            List<RunRecord> runs = reads.query("SELECT * FROM runs WHERE " + ofSessions, Rows::run, keys);
            SharedParts shared = new SharedParts();
            List<Entry> open = reads.query(WAITING + ofSessions, row -> shared.in(Rows.waiting(row, texts)), keys);
            reads.run(connection);
            return new Lookup(
                    asAsked(sessionKeys, assemble(records, runs, open)),
                    asAsked(seenKeys, seen.stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue))));
        });
    }

    private static Map<String, StoredSession> assemble(
            List<SessionRecord> records, List<RunRecord> runs, List<Entry> open) {
        Map<String, RunRecord> runOf = runs.stream().collect(Collectors.toMap(RunRecord::session, Function.identity()));
        Map<String, List<Entry>> openOf = open.stream()
                .sorted(Comparator.comparingLong(Entry::number))
                .collect(Collectors.groupingBy(entry -> entry.message().session()));
        return records.stream()
                .collect(Collectors.toMap(
                        SessionRecord::key,
                        record -> new StoredSession(
                                record,
                                List.copyOf(openOf.getOrDefault(record.key(), List.of())),
                                runOf.get(record.key()))));
    }

    private static <T> Map<String, T> asAsked(Set<String> keys, Map<String, T> stored) {
        Map<String, T> found = new HashMap<>();
        keys.forEach(key -> found.compute(key, (same, none) -> stored.get(Texts.storable(key))));
        return found;
    }

    /**
     * The items whose numbers are from {@code since} to below {@code before}, from one end.
     *
     * @param session null for those of all sessions
     */
    List<HistoryItem> history(
            @Nullable String session, long since, long before, boolean newestFirst, int limit, long characters) {
        List<String> parts = session == null
                ? List.of(MESSAGE_SIZES + "number >= ? AND number < ?", REPLY_SIZES + "number >= ? AND number < ?")
                : List.of(
                        MESSAGE_SIZES + "open AND " + IN_SESSION,
                        MESSAGE_SIZES + "NOT open AND " + IN_SESSION,
                        REPLY_SIZES + IN_SESSION);
        Object[] arguments =
                session == null ? new Object[] {since, before, limit} : new Object[] {session, since, before, limit};
        Comparator<Long> order = newestFirst ? Comparator.reverseOrder() : Comparator.naturalOrder();
        return database.read(Use.BULK, connection -> {
            connection.setAutoCommit(false);
            Statements reads = new Statements().add("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
            List<List<Sized>> found = parts.stream()
                    .map(part -> reads.query(
                            part + " ORDER BY number" + (newestFirst ? " DESC" : "") + " LIMIT ?",
                            row -> new Sized(row.getLong(1), row.getLong(2)),
                            arguments))
                    .toList();
            reads.run(connection);
            List<HistoryItem> items = items(
                    connection,
                    found.stream()
                            .flatMap(List::stream)
                            .sorted(Comparator.comparing(Sized::number, order))
                            .limit(limit)
                            .toList(),
                    characters);
            connection.commit();
            return items;
        });
    }

    /** A page at a time, so that little more text is read than the caller has room for. */
    private static List<HistoryItem> items(Connection connection, List<Sized> wanted, long characters)
            throws SQLException {
        List<HistoryItem> items = new ArrayList<>();
        Map<Long, HistoryItem> page = Map.of();
        long left = characters;
        for (int at = 0; at < wanted.size() && left > 0; at++) {
            if (!page.containsKey(wanted.get(at).number())) {
                page = page(connection, wanted.subList(at, wanted.size()));
            }
            items.add(Objects.requireNonNull(page.get(wanted.get(at).number())));
            left -= items.getLast().text().length();
        }
        return List.copyOf(items);
    }

    private static Map<Long, HistoryItem> page(Connection connection, List<Sized> wanted) throws SQLException {
        int count = 0;
        for (long bytes = 0; count < Math.min(wanted.size(), PAGE) && bytes < PAGE_BYTES; count++) {
            bytes += wanted.get(count).bytes();
        }
        long[] numbers = wanted.stream().limit(count).mapToLong(Sized::number).toArray();
        Statements reads = new Statements();
        List<HistoryItem> said = reads.query(
                "SELECT * FROM replies WHERE number = ANY (?)", row -> new HistoryItem.Said(Rows.reply(row)), numbers);
        List<HistoryItem> asked = reads.query(
                "SELECT * FROM messages WHERE number = ANY (?)",
                row -> new HistoryItem.Asked(Rows.whole(row)),
                numbers);
        reads.run(connection);
        Map<Long, HistoryItem> page = new HashMap<>();
        said.forEach(item -> page.put(item.number(), item));
        asked.forEach(item -> page.put(item.number(), item));
        return page;
    }

    private record Sized(long number, long bytes) {}
}

package dev.laneway.postgres;

import com.google.common.base.Preconditions;
import com.google.common.math.LongMath;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.StoredReply;
import dev.laneway.core.store.Change;
import dev.laneway.core.store.Epoch;
import dev.laneway.core.store.HistoryItem;
import dev.laneway.core.store.Lookup;
import dev.laneway.core.store.OpenMessage;
import dev.laneway.core.store.RunRecord;
import dev.laneway.core.store.SessionRecord;
import dev.laneway.core.store.SessionSummary;
import dev.laneway.core.store.Store;
import dev.laneway.core.store.StoreException;
import dev.laneway.core.store.TraceStep;
import dev.laneway.postgres.Database.Use;
import dev.laneway.postgres.DatabaseLock.Sharing;
import dev.laneway.postgres.Statements.Row;
import dev.laneway.sdk.SetupException;
import dev.laneway.store.StoreInUseException;
import dev.laneway.store.internal.Rows;
import dev.laneway.store.internal.StepsColumn;
import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A {@link Store} in the schema {@code laneway} of a PostgreSQL database, files included. It connects again by itself
 * after an outage. Each way to open it throws {@link SetupException} if the database is out of reach or too new.
 */
public final class PostgresStore implements Store {
    private static final Logger LOG = LoggerFactory.getLogger(PostgresStore.class);
    private static final Duration PURGE_LIMIT = Duration.ofHours(1);
    private static final Row<String> TEXT = row -> row.getString(1);
    private static final String IN_SPACE = " FROM space_values WHERE brief(space) = brief(?)";

    /** The index has the beginnings of keys in order, so only the rows that are read need sorting by their whole keys. */
    private static final String FIRST_VALUES = "SELECT * FROM (SELECT key, value" + IN_SPACE
            + " %1$s ORDER BY left(key, 300) %2$s FETCH FIRST (?) ROWS WITH TIES) AS page ORDER BY key %2$s LIMIT ?";

    private final Database database;
    private final Nodes nodes;
    private final MessageReads messages;
    private final SessionReads sessions;
    private final FilePieces files;

    private PostgresStore(Database database) {
        this.database = database;
        this.nodes = new Nodes(database);
        this.messages = new MessageReads(database);
        this.sessions = new SessionReads(database);
        this.files = new FilePieces(database, nodes);
    }

    /**
     * Takes the database for this node alone, and makes the store in it if there is none.
     *
     * @throws StoreInUseException if any other node is running on it
     */
    public static PostgresStore open(PostgresSettings settings) {
        PostgresStore store = connect(settings, Sharing.ALONE).orElseThrow();
        try {
            store.nodes.beAlone();
            return store;
        } catch (StoreException e) {
            store.close();
            throw new SetupException(String.valueOf(e.getMessage()), e);
        }
    }

    /**
     * Opens it for a node of a cluster, which can claim shards and write files once it has {@linkplain Membership#join
     * joined}.
     *
     * @throws StoreInUseException if a node has the database alone
     */
    public static PostgresStore openShared(PostgresSettings settings) {
        return connect(settings, Sharing.CLUSTER).orElseThrow();
    }

    /** Opens it only to read, so also while nodes run on it. Empty if the database has no store yet. */
    public static Optional<PostgresStore> peek(PostgresSettings settings) {
        return connect(settings, Sharing.LOOKING);
    }

    private static Optional<PostgresStore> connect(PostgresSettings settings, Sharing sharing) {
        Connector connector = new Connector(settings);
        try {
            int version;
            try (Connection connection = connector.connect()) {
                version = Migrations.versionOf(connection, settings);
            }
            if (sharing == Sharing.LOOKING && version == 0) {
                return Optional.empty();
            }
            DatabaseLock databaseLock = new DatabaseLock(connector, sharing);
            try {
                if (sharing != Sharing.LOOKING && version < Migrations.VERSION) {
                    Migrations.upgrade(connector);
                }
                return Optional.of(new PostgresStore(new Database(connector, databaseLock)));
            } catch (SQLException | RuntimeException e) {
                databaseLock.close();
                throw e;
            }
        } catch (SQLException e) {
            throw new SetupException(Failures.explain(settings, e), e);
        }
    }

    public Membership membership() {
        return nodes;
    }

    /** Whether it holds no session, and nothing that a plugin or the outbox keeps. */
    public boolean isEmpty() {
        return list(Use.READS, "SELECT FROM sessions UNION ALL SELECT FROM space_values LIMIT 1", row -> true)
                .isEmpty();
    }

    /** A sentence for each setting of the server that puts stored messages at risk, and that no client can override. */
    public List<String> warnings() {
        return list(Use.READS, """
                SELECT format('The database server has %s = off, so %s.', name, CASE name
                  WHEN 'autovacuum' THEN 'it will grow and slow down' ELSE 'a power cut can lose or damage messages' END)
                FROM unnest('{fsync, full_page_writes, autovacuum}'::text[]) AS name
                WHERE current_setting(name) = 'off'""", TEXT);
    }

    Database database() {
        return database;
    }

    @Override
    public Epoch claim(int shard, String owner) {
        return nodes.raise(shard, owner, true);
    }

    @Override
    public Epoch renew(int shard, String owner) {
        return nodes.raise(shard, owner, false);
    }

    /** The transaction is spelled out, since the driver would commit a very long list of statements in parts. */
    @Override
    public void commit(Epoch epoch, long sequence, List<Change> changes) {
        Statements statements =
                new Statements().add("BEGIN").add("SELECT advance(?, ?, ?)", epoch.shard(), epoch.number(), sequence);
        Writes.add(statements, changes);
        database.write(Use.COMMITS, statements.add("COMMIT"));
    }

    @Override
    public long reserveNumbers(int count) {
        Preconditions.checkArgument(count > 0, "A count of numbers must be positive");
        String reserve = "UPDATE counter SET last = last + ? RETURNING last";
        long last = database.transact(
                        Use.COMMITS, connection -> Statements.first(connection, reserve, row -> row.getLong(1), count))
                .orElseThrow();
        return last - count + 1;
    }

    @Override
    public void scanOpen(Consumer<OpenMessage> visitor) {
        messages.scanOpen(visitor);
    }

    @Override
    public Lookup lookUp(Set<String> sessionKeys, Set<String> seenKeys) {
        return messages.lookUp(
                sessionKeys,
                seenKeys,
                number -> message(number)
                        .orElseThrow(() -> StoreException.gone(number))
                        .message()
                        .text());
    }

    @Override
    public Optional<String> sessionOf(long number) {
        return first("SELECT session FROM messages WHERE number = ?", TEXT, number);
    }

    @Override
    public List<RunRecord> openRuns() {
        return list(Use.READS, "SELECT * FROM runs ORDER BY brief(session)", Rows::run);
    }

    @Override
    public OptionalLong seen(String key) {
        return number("SELECT number FROM seen WHERE brief(key) = brief(?)", key);
    }

    @Override
    public OptionalLong oldestSeen() {
        return number("SELECT at FROM seen ORDER BY at LIMIT 1");
    }

    @Override
    public Optional<Entry> message(long number) {
        return first("SELECT * FROM messages WHERE number = ?", Rows::whole, number);
    }

    @Override
    public Optional<SessionRecord> session(String key) {
        return first("SELECT * FROM sessions WHERE brief(key) = brief(?)", Rows::session, key);
    }

    @Override
    public List<SessionRecord> sessions(String keyPrefix, int offset, int limit) {
        return sessions.list(keyPrefix, offset, limit);
    }

    @Override
    public void scanSessions(String keyPrefix, boolean withTasks, Predicate<SessionSummary> visitor) {
        sessions.scan(keyPrefix, withTasks, visitor);
    }

    @Override
    public Optional<SessionSummary> summary(String key) {
        return sessions.summary(key);
    }

    @Override
    public List<String> sessionsOf(String owner) {
        String sql =
                "SELECT DISTINCT session FROM messages WHERE brief(owners) = brief(?) AND role = 'USER' ORDER BY 1";
        return list(Use.BULK, sql, TEXT, Rows.list(List.of(owner)));
    }

    @Override
    public List<Long> messagesOf(String owner, int limit) {
        String sql =
                "SELECT number FROM messages WHERE brief(owners) = brief(?) AND role = 'USER' ORDER BY 1 DESC LIMIT ?";
        return list(Use.BULK, sql, row -> row.getLong(1), Rows.list(List.of(owner)), limit);
    }

    @Override
    public List<TraceStep> steps(long number) {
        return first("SELECT coalesce(steps, '') FROM messages WHERE number = ?", TEXT, number)
                .map(StepsColumn::read)
                .orElse(List.of());
    }

    @Override
    public List<HistoryItem> history(String session, long since, long before, int limit, long characters) {
        return messages.history(session, since, before, true, limit, characters).reversed();
    }

    @Override
    public List<HistoryItem> historyAfter(@Nullable String session, long after, int limit, long characters) {
        return messages.history(session, LongMath.saturatedAdd(after, 1), Long.MAX_VALUE, false, limit, characters);
    }

    @Override
    public List<StoredReply> repliesAbout(String session, long number, String id) {
        String sql =
                "SELECT * FROM replies WHERE brief(session) = brief(?) AND number >= ? AND about_id = ? ORDER BY number";
        return list(Use.BULK, sql, Rows::reply, session, number, id);
    }

    @Override
    public long writeFile(String id, InputStream content, long limit) throws IOException {
        return files.write(id, content, limit);
    }

    @Override
    public void discardFile(String id) {
        files.discard(id);
    }

    @Override
    public Optional<InputStream> openFile(String id) {
        return files.open(id);
    }

    @Override
    public Optional<String> value(String space, String key) {
        return first(
                "SELECT value" + IN_SPACE + " AND left(key, 300) = left(?, 300) AND key = ?", TEXT, space, key, key);
    }

    @Override
    public SequencedMap<String, String> values(String space, String keyPrefix, int limit) {
        String sql = FIRST_VALUES.formatted(
                "AND left(key, 300) BETWEEN left(?, 300) AND left(?, 300) || chr(1114111) AND starts_with(key, ?)",
                "ASC");
        Row<Map.Entry<String, String>> pair = row -> Map.entry(row.getString(1), row.getString(2));
        SequencedMap<String, String> found = new LinkedHashMap<>();
        list(Use.READS, sql, pair, space, keyPrefix, keyPrefix, keyPrefix, limit, limit)
                .forEach(entry -> found.put(entry.getKey(), entry.getValue()));
        return found;
    }

    @Override
    public long countValues(String space) {
        return list(Use.BULK, "SELECT count(*)" + IN_SPACE, row -> row.getLong(1), space)
                .getFirst();
    }

    @Override
    public List<String> lastValues(String space, int limit) {
        return list(Use.READS, FIRST_VALUES.formatted("", "DESC"), row -> row.getString(2), space, limit, limit);
    }

    @Override
    public List<String> spaces(String prefix) {
        return list(
                Use.READS, "SELECT DISTINCT space FROM space_values WHERE begins(space, ?) ORDER BY 1", TEXT, prefix);
    }

    @Override
    public long logSize(String space) {
        return number(
                        "SELECT position + 1 FROM space_logs WHERE brief(space) = brief(?) ORDER BY position DESC LIMIT 1",
                        space)
                .orElse(0);
    }

    @Override
    public List<String> log(String space, long before, int limit) {
        String sql =
                "SELECT entry FROM space_logs WHERE brief(space) = brief(?) AND position < ? ORDER BY position DESC LIMIT ?";
        return list(Use.READS, sql, TEXT, space, before, limit);
    }

    /**
     * Keeps less than STORE-7 asks, as no client can make the server overwrite its files. It frees the space of removed
     * rows for new ones; until that is used, and in the server's log and its backups, the bytes remain. Commits go on.
     */
    @Override
    public void purge() {
        String tables = Table.ALL.stream().map(Table::name).collect(Collectors.joining(", "));
        database.atLength(PURGE_LIMIT, connection -> {
            Statements.run(connection, "VACUUM (TRUNCATE false, INDEX_CLEANUP true) file_pieces, " + tables);
            return true;
        });
    }

    @Override
    public void close() {
        try {
            nodes.leave();
        } catch (StoreException e) {
            LOG.debug("This node's row is left for another node to remove", e);
        } finally {
            database.close();
        }
    }

    private <T> List<T> list(Use use, String sql, Row<T> mapper, Object... arguments) {
        return database.read(use, connection -> Statements.list(connection, sql, mapper, arguments));
    }

    private <T> Optional<T> first(String sql, Row<T> mapper, Object... arguments) {
        return list(Use.READS, sql, mapper, arguments).stream().findFirst();
    }

    private OptionalLong number(String sql, Object... arguments) {
        return first(sql, row -> OptionalLong.of(row.getLong(1)), arguments).orElse(OptionalLong.empty());
    }
}

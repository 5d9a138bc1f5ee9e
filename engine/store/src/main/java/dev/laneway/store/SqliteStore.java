package dev.laneway.store;

import com.google.common.base.Preconditions;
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
import dev.laneway.sdk.SetupException;
import dev.laneway.store.internal.Rows;
import dev.laneway.store.internal.StepsColumn;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Store} in one SQLite file, in WAL mode with {@code synchronous=FULL}: a commit has reached the disk when it
 * returns. Reads have connections of their own, so they wait for no commit and delay none. The bytes of files are in a
 * directory beside it.
 */
public final class SqliteStore implements Store {
    private final Path file;
    private final StoreLock lock;
    private final Link writer;
    private final Readers readers;
    private final FileDirectory directory;
    private final KeptFiles files;
    private volatile boolean closed;

    private SqliteStore(Path file, FileDirectory directory, StoreLock lock) {
        this.file = file;
        this.lock = lock;
        this.writer = new Link(file, Database::forWriting);
        this.readers = new Readers(file);
        this.directory = directory;
        this.files = new KeptFiles(directory);
    }

    /**
     * Opens the store in this file, and makes it if there is none.
     *
     * @throws StoreInUseException if another engine has it open
     * @throws SetupException if it is damaged, too new or out of reach
     */
    public static SqliteStore open(Path file) {
        SqliteStore store;
        try {
            store = new SqliteStore(file, FileDirectory.beside(PrivateFiles.create(file)), StoreLock.acquire(file));
        } catch (IOException e) {
            throw new SetupException("The store " + file + " cannot be opened: " + e, e);
        }
        try {
            store.writer.use(database -> true);
            store.directory.deleteUnless(store::isKept);
            return store;
        } catch (RuntimeException e) {
            store.close();
            throw e instanceof StoreException ? new SetupException(String.valueOf(e.getMessage()), e) : e;
        }
    }

    /** Reads one session's record without taking the store, so also while an engine runs on it. */
    public static Optional<SessionRecord> peekSession(Path file, String key) {
        if (!Files.exists(file)) {
            return Optional.empty();
        }
        try (Link link = new Link(file, Database::forReading)) {
            return link.use(
                    db -> Migrations.versionOf(db, file) == 0 ? Optional.empty() : MessageReads.record(db, key));
        }
    }

    @Override
    public Epoch claim(int shard, String owner) {
        return raise(shard, owner, true);
    }

    @Override
    public Epoch renew(int shard, String owner) {
        return raise(shard, owner, false);
    }

    /** The write takes the place in SQLite's log of any commit that failed there, which can then never be recovered. */
    private Epoch raise(int shard, String owner, boolean fromAnybody) {
        Epoch epoch = writer.use(db -> Shards.raise(db, shard, owner, fromAnybody));
        files.settle(shard, this::isKept);
        return epoch;
    }

    @Override
    public void commit(Epoch epoch, long sequence, List<Change> changes) {
        files.around(
                epoch.shard(),
                changes,
                () -> writer.use(db -> {
                    Shards.advance(db, epoch, sequence);
                    Writes.apply(db, changes);
                    return true;
                }));
    }

    @Override
    public long reserveNumbers(int count) {
        Preconditions.checkArgument(count > 0, "A count of numbers must be positive");
        String reserve = "UPDATE counter SET last = last + ?1 RETURNING last - ?1 + 1";
        return writer.use(db -> db.first(reserve, row -> row.getLong(1), count).orElseThrow());
    }

    /** On a connection of its own, since the visitor may take its time, and may itself read. */
    @Override
    public void scanOpen(Consumer<OpenMessage> visitor) {
        requireOpen();
        try (Link link = new Link(file, Database::forReading)) {
            link.use(db -> {
                MessageReads.scanOpen(db, visitor);
                return true;
            });
        }
    }

    @Override
    public Lookup lookUp(Set<String> sessionKeys, Set<String> seenKeys) {
        return readers.read(db -> {
            Lookup found = new Lookup(new HashMap<>(), MessageReads.seen(db, seenKeys));
            for (String key : sessionKeys) {
                MessageReads.session(db, key, this::text)
                        .ifPresent(session -> found.sessions().put(key, session));
            }
            return found;
        });
    }

    private String text(long number) {
        return message(number)
                .orElseThrow(() -> StoreException.gone(number))
                .message()
                .text();
    }

    @Override
    public Optional<String> sessionOf(long number) {
        return readers.read(
                db -> db.first("SELECT session FROM messages WHERE number = ?", row -> row.getString(1), number));
    }

    @Override
    public List<RunRecord> openRuns() {
        return readers.read(db -> db.list("SELECT * FROM runs", Rows::run));
    }

    @Override
    public OptionalLong seen(String key) {
        return number("SELECT number FROM seen WHERE key = ?", key);
    }

    @Override
    public OptionalLong oldestSeen() {
        return number("SELECT at FROM seen ORDER BY position LIMIT 1");
    }

    @Override
    public Optional<Entry> message(long number) {
        return readers.read(db -> MessageReads.whole(db, number));
    }

    @Override
    public Optional<SessionRecord> session(String key) {
        return readers.read(db -> MessageReads.record(db, key));
    }

    @Override
    public List<SessionRecord> sessions(String keyPrefix, int offset, int limit) {
        String page = " ORDER BY updated_at DESC, key DESC LIMIT ? OFFSET ?";
        return readers.readLong(db -> keyPrefix.isEmpty()
                ? db.list("SELECT * FROM sessions" + page, Rows::session, limit, offset)
                : db.list(
                        "SELECT * FROM sessions WHERE key >= ? AND key < ?" + page,
                        Rows::session,
                        keyPrefix,
                        Rows.pastPrefix(keyPrefix),
                        limit,
                        offset));
    }

    @Override
    public void scanSessions(String keyPrefix, boolean withTasks, Predicate<SessionSummary> visitor) {
        readers.readLong(db -> {
            SessionScan.scan(db, keyPrefix, withTasks, visitor);
            return true;
        });
    }

    @Override
    public Optional<SessionSummary> summary(String key) {
        return readers.read(db -> SessionScan.one(db, key));
    }

    @Override
    public List<String> sessionsOf(String owner) {
        return readers.readLong(
                db -> db.list(MessageReads.SESSIONS_OF_SENDER, row -> row.getString(1), Rows.list(List.of(owner))));
    }

    @Override
    public List<Long> messagesOf(String owner, int limit) {
        return readers.readLong(
                db -> db.list(MessageReads.LAST_OF_SENDER, row -> row.getLong(1), Rows.list(List.of(owner)), limit));
    }

    @Override
    public List<TraceStep> steps(long number) {
        return readers.read(db -> db.first(
                        "SELECT ifnull(steps, '') FROM messages WHERE number = ?", row -> row.getString(1), number))
                .map(StepsColumn::read)
                .orElse(List.of());
    }

    @Override
    public List<HistoryItem> history(String session, long since, long before, int limit, long characters) {
        return readers.readLong(db -> MessageReads.history(db, session, since, before, limit, characters));
    }

    @Override
    public List<HistoryItem> historyAfter(@Nullable String session, long after, int limit, long characters) {
        return readers.readLong(db -> MessageReads.historyAfter(db, session, after, limit, characters));
    }

    @Override
    public List<StoredReply> repliesAbout(String session, long number, String id) {
        return readers.readLong(db -> db.list(
                "SELECT * FROM replies WHERE session = ? AND number >= ? AND about_id = ? ORDER BY number",
                Rows::reply,
                session,
                number,
                id));
    }

    @Override
    public long writeFile(String id, InputStream content, long limit) throws IOException {
        requireOpen();
        return files.write(id, content, limit);
    }

    @Override
    public void discardFile(String id) {
        files.discard(id);
    }

    @Override
    public Optional<InputStream> openFile(String id) {
        return directory.open(id);
    }

    @Override
    public Optional<String> value(String space, String key) {
        return readers.read(db -> db.first(
                "SELECT value FROM space_values WHERE space = ? AND key = ?", row -> row.getString(1), space, key));
    }

    @Override
    public SequencedMap<String, String> values(String space, String keyPrefix, int limit) {
        SequencedMap<String, String> found = new LinkedHashMap<>();
        readers.read(db -> db.list(
                        "SELECT key, value FROM space_values WHERE space = ? AND key >= ? AND key < ? ORDER BY key LIMIT ?",
                        row -> Map.entry(row.getString(1), row.getString(2)),
                        space,
                        keyPrefix,
                        Rows.pastPrefix(keyPrefix),
                        limit))
                .forEach(entry -> found.put(entry.getKey(), entry.getValue()));
        return found;
    }

    @Override
    public long countValues(String space) {
        return readers.readLong(
                db -> db.first("SELECT count(*) FROM space_values WHERE space = ?", row -> row.getLong(1), space)
                        .orElseThrow());
    }

    @Override
    public List<String> lastValues(String space, int limit) {
        return readers.read(db -> db.list(
                "SELECT value FROM space_values WHERE space = ? ORDER BY key DESC LIMIT ?",
                row -> row.getString(1),
                space,
                limit));
    }

    @Override
    public List<String> spaces(String prefix) {
        return readers.read(db -> db.list(
                "SELECT DISTINCT space FROM space_values WHERE space >= ? AND space < ? ORDER BY space",
                row -> row.getString(1),
                prefix,
                Rows.pastPrefix(prefix)));
    }

    @Override
    public void purge() {
        writer.use(db -> {
            db.rewrite();
            return true;
        });
    }

    @Override
    public long logSize(String space) {
        return number("SELECT position + 1 FROM space_logs WHERE space = ? ORDER BY position DESC LIMIT 1", space)
                .orElse(0);
    }

    @Override
    public List<String> log(String space, long before, int limit) {
        return readers.read(db -> db.list(
                "SELECT entry FROM space_logs WHERE space = ? AND position < ? ORDER BY position DESC LIMIT ?",
                row -> row.getString(1),
                space,
                before,
                limit));
    }

    @Override
    public void close() {
        closed = true;
        // The writer goes last, so that it can fold the log into the main file.
        readers.close();
        writer.close();
        lock.close();
    }

    private OptionalLong number(String sql, Object... arguments) {
        return readers.read(db -> db.first(sql, row -> row.getLong(1), arguments))
                .map(OptionalLong::of)
                .orElse(OptionalLong.empty());
    }

    private boolean isKept(String id) {
        return number("SELECT 1 FROM kept_files WHERE id = ?", id).isPresent();
    }

    private void requireOpen() {
        if (closed) {
            throw Failures.closed();
        }
    }
}

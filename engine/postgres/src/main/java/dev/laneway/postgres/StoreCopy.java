package dev.laneway.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.laneway.core.store.StoreException;
import dev.laneway.sdk.SetupException;
import dev.laneway.store.SqliteStore;
import dev.laneway.store.StoreCheck;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;

/** Copies a SQLite store into an empty database in one transaction, which commits only if all reads back the same. */
public final class StoreCopy {
    private static final Duration STATEMENT_LIMIT = Duration.ofHours(1);
    private static final int BATCH_ROWS = 1000;
    private static final int BATCH_BYTES = 4 << 20;
    private static final int ROWS_TO_FETCH = 50;

    private final SqliteStore files;
    private final Connection from;
    private final Connection to;

    private StoreCopy(SqliteStore files, Connection from, Connection to) {
        this.files = files;
        this.from = from;
        this.to = to;
    }

    /**
     * Holds both stores meanwhile. The SQLite store keeps its content, but is upgraded if it has an older format.
     *
     * @param progress gets a line as each table is begun
     * @return how many rows each table has, and how many files there are
     * @throws SetupException if either is in use or out of reach, or if the database is not empty
     * @throws StoreException if the SQLite store is damaged, or the copy fails
     */
    public static SequencedMap<String, Long> run(Path file, PostgresSettings database, Consumer<String> progress) {
        try (PostgresStore target = PostgresStore.open(database)) {
            if (!target.isEmpty()) {
                throw new SetupException("The database " + database + " holds a store already, so nothing was copied."
                        + " Name an empty database, or empty this one for good with: DROP SCHEMA laneway CASCADE");
            }
            try (SqliteStore source = SqliteStore.open(file)) {
                StoreCheck.quick(file);
                return target.database().atLength(STATEMENT_LIMIT, to -> {
                    try (Connection from = reader(file)) {
                        return new StoreCopy(source, from, to).copyAll(progress);
                    }
                });
            }
        }
    }

    private static Connection reader(Path file) throws SQLException {
        SQLiteConfig config = new SQLiteConfig();
        config.setReadOnly(true);
        return config.createConnection(
                "jdbc:sqlite:" + file.toAbsolutePath().toUri().toASCIIString());
    }

    private SequencedMap<String, Long> copyAll(Consumer<String> progress) throws SQLException {
        SequencedMap<String, Long> counts = new LinkedHashMap<>();
        to.setAutoCommit(false);
        Statements.run(to, "SET LOCAL enable_seqscan = on");
        for (Table table : Table.ALL) {
            progress.accept("Copying " + table.name());
            counts.put(table.name(), copy(table));
        }
        progress.accept("Copying files");
        List<String> ids = new ArrayList<>();
        each(from, "SELECT id FROM kept_files", row -> ids.add(row.getString(1)));
        for (String id : ids) {
            copyFile(id);
        }
        counts.put("files", (long) ids.size());
        each(
                from,
                "SELECT last FROM counter",
                row -> Statements.run(to, "UPDATE counter SET last = greatest(last, ?)", row.getLong(1)));
        to.commit();
        return counts;
    }

    private long copy(Table table) throws SQLException {
        String select = "SELECT " + table.columns().names("") + " FROM " + table.name();
        Batch batch = new Batch(table);
        each(
                from,
                table.equals(Table.MESSAGES) ? select + " LEFT JOIN long_texts USING (number)" : select,
                row -> batch.add(table.columns().read(row)));
        batch.write();
        Tally stored = new Tally();
        each(to, select, row -> stored.add(table.columns().read(Texts.unescaping(row))));
        requireSame(stored.rows == batch.tally.rows && stored.sum == batch.tally.sum, "The table " + table.name());
        return stored.rows;
    }

    private void copyFile(String id) throws SQLException {
        Hasher original = Hashing.sha256().newHasher();
        long size = 0;
        Statements.run(to, "INSERT INTO files (id) VALUES (?)", id);
        try (InputStream content = files.openFile(id).orElseThrow(() -> new IOException("it is missing"))) {
            byte[] piece = content.readNBytes(FilePieces.PIECE_BYTES);
            while (piece.length > 0) {
                original.putBytes(piece);
                Statements.run(to, "INSERT INTO file_pieces VALUES (?, ?, ?)", id, size, piece);
                size += piece.length;
                piece = content.readNBytes(FilePieces.PIECE_BYTES);
            }
        } catch (IOException e) {
            throw new SetupException("The attachment " + id + " cannot be read, so nothing was copied: " + e, e);
        }
        Statements.run(to, "UPDATE files SET size = ? WHERE id = ?", size, id);
        Hasher stored = Hashing.sha256().newHasher();
        for (long start = 0; start < size; start += FilePieces.PIECE_BYTES) {
            FilePieces.read(to, id, start).ifPresent(stored::putBytes);
        }
        requireSame(stored.hash().equals(original.hash()), "The attachment " + id);
    }

    private static void requireSame(boolean isSame, String what) {
        if (!isSame) {
            throw new SetupException(what + " did not read back as it was written, so nothing was copied.");
        }
    }

    private static void each(Connection connection, String sql, Visitor visitor) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setFetchSize(ROWS_TO_FETCH);
            try (ResultSet rows = statement.executeQuery(sql)) {
                while (rows.next()) {
                    visitor.visit(rows);
                }
            }
        }
    }

    private interface Visitor {
        void visit(ResultSet row) throws SQLException;
    }

    private final class Batch {
        final Tally tally = new Tally();
        private final Table table;
        private final List<@Nullable Object[]> rows = new ArrayList<>();
        private long writtenBytes;

        Batch(Table table) {
            this.table = table;
        }

        void add(@Nullable Object[] row) throws SQLException {
            rows.add(row);
            tally.add(row);
            if (rows.size() == BATCH_ROWS || tally.bytes - writtenBytes > BATCH_BYTES) {
                write();
            }
        }

        void write() throws SQLException {
            if (!rows.isEmpty()) {
                Statements.run(to, table.upsert(), table.columns().arrays(rows));
            }
            rows.clear();
            writtenBytes = tally.bytes;
        }
    }

    /** A digest of rows that does not depend on their order. */
    private static final class Tally {
        long rows;
        long bytes;
        long sum;

        void add(@Nullable Object[] row) {
            Hasher hasher = Hashing.murmur3_128().newHasher();
            for (Object value : row) {
                byte[] content = value == null ? new byte[0] : value.toString().getBytes(UTF_8);
                hasher.putInt(value == null ? -1 : content.length).putBytes(content);
                bytes += content.length;
            }
            rows++;
            sum += hasher.hash().asLong();
        }
    }
}

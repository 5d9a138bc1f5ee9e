package dev.laneway.store;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.sqlite.JDBC;
import org.sqlite.ProgressHandler;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;
import org.sqlite.SQLiteOpenMode;

/** One connection, with its statements kept prepared. Not thread-safe. */
final class Database implements AutoCloseable {
    private static final int BUSY_TIMEOUT_MS = 2000;

    /** Each waits for as long as a lock is waited for. */
    private static final int TRIES_TO_EMPTY_LOG = 5;

    private final Connection connection;
    private final Map<String, PreparedStatement> statements = new HashMap<>();

    private Database(Path file, SQLiteConfig config) throws SQLException {
        config.setBusyTimeout(BUSY_TIMEOUT_MS);
        config.setGetGeneratedKeys(false);
        // As a URI, so that a question mark in a directory's name is not taken for the start of the driver's options.
        config.setOpenMode(SQLiteOpenMode.OPEN_URI);
        connection = JDBC.createConnection(
                "jdbc:sqlite:" + file.toAbsolutePath().toUri().toASCIIString(), config.toProperties());
    }

    static Database forReading(Path file) throws SQLException {
        SQLiteConfig config = new SQLiteConfig();
        config.setReadOnly(true);
        // Every commit empties a reader's cache, so a large one would be of no use.
        config.setCacheSize(-512);
        config.setTempStore(SQLiteConfig.TempStore.MEMORY);
        Database database = new Database(file, config);
        database.connection.setAutoCommit(false);
        return database;
    }

    /** Checks that the file is a store before changing anything in it, and brings it up to date. */
    static Database forWriting(Path file) throws SQLException {
        SQLiteConfig config = new SQLiteConfig();
        config.resetOpenMode(SQLiteOpenMode.CREATE);
        config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
        config.enableFullSync(true);
        config.setCacheSize(-8 * 1024);
        config.setJournalSizeLimit(32 << 20);
        Database database = new Database(file, config);
        try {
            int version = Migrations.versionOf(database, file);
            database.first("PRAGMA journal_mode = WAL", row -> row.getString(1));
            // Four times the default: a page that many commits touch is then copied to the main file less often.
            database.first("PRAGMA wal_autocheckpoint = 4000", row -> row.getInt(1));
            database.connection.setAutoCommit(false);
            Migrations.upgrade(database, version, file);
            return database;
        } catch (SQLException | RuntimeException e) {
            database.close();
            throw e;
        }
    }

    /** Returns how many rows it changed. */
    int update(String sql, @Nullable Object... arguments) throws SQLException {
        return prepare(sql, arguments).executeUpdate();
    }

    void script(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.executeUpdate(sql);
        }
    }

    <T> void each(String sql, Row<T> mapper, Consumer<T> visitor, @Nullable Object... arguments) throws SQLException {
        try (ResultSet rows = prepare(sql, arguments).executeQuery()) {
            while (rows.next()) {
                visitor.accept(mapper.read(rows));
            }
        }
    }

    /** As {@link #each}, for as long as the visitor answers true. */
    <T> void eachWhile(String sql, Row<T> mapper, Predicate<T> visitor, @Nullable Object... arguments)
            throws SQLException {
        try (ResultSet rows = prepare(sql, arguments).executeQuery()) {
            boolean wanted = true;
            while (wanted && rows.next()) {
                wanted = visitor.test(mapper.read(rows));
            }
        }
    }

    <T> List<T> list(String sql, Row<T> mapper, @Nullable Object... arguments) throws SQLException {
        List<T> found = new ArrayList<>();
        each(sql, mapper, found::add, arguments);
        return found;
    }

    <T> Optional<T> first(String sql, Row<T> mapper, @Nullable Object... arguments) throws SQLException {
        try (ResultSet rows = prepare(sql, arguments).executeQuery()) {
            return rows.next() ? Optional.of(mapper.read(rows)) : Optional.empty();
        }
    }

    /** From now on, runs this each time that a statement has taken so many more steps. */
    void whileWorking(int steps, Runnable tick) throws SQLException {
        ProgressHandler.setHandler(connection, steps, new ProgressHandler() {
            @Override
            protected int progress() {
                tick.run();
                return 0;
            }
        });
    }

    /**
     * Writes the file anew from its rows, and empties the log. SQLite's {@code secure_delete} would not do: it does not
     * reach the log, nor what was deleted before it was turned on, and it would slow every commit.
     */
    void rewrite() throws SQLException {
        connection.setAutoCommit(true);
        script("VACUUM");
        for (int tries = 1;
                first("PRAGMA wal_checkpoint(TRUNCATE)", row -> row.getBoolean(1))
                        .orElseThrow();
                tries++) {
            if (tries == TRIES_TO_EMPTY_LOG) {
                throw new SQLiteException("A reader holds the log", SQLiteErrorCode.SQLITE_BUSY);
            }
        }
        connection.setAutoCommit(false);
    }

    void commit() throws SQLException {
        connection.commit();
    }

    /** Whatever is not committed is rolled back. */
    @Override
    public void close() throws SQLException {
        connection.close();
    }

    private PreparedStatement prepare(String sql, @Nullable Object[] arguments) throws SQLException {
        PreparedStatement statement = statements.get(sql);
        if (statement == null) {
            statement = connection.prepareStatement(sql);
            statements.put(sql, statement);
        }
        for (int i = 0; i < arguments.length; i++) {
            statement.setObject(i + 1, arguments[i]);
        }
        return statement;
    }

    interface Row<T> {
        T read(ResultSet row) throws SQLException;
    }
}

package dev.laneway.core.internal.conversation;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** Other programs' SQLite files. They are reached through JDBC, so that the core needs no driver unless there are any. */
final class SqliteFiles {
    private SqliteFiles() {}

    /** Writes the file anew from its rows and empties its log, under SQLite's own locks, so its owner may be running. */
    static void rewrite(Path file) throws SQLException {
        if (!Files.isRegularFile(file, NOFOLLOW_LINKS)) {
            return;
        }
        try (Connection connection = DriverManager.getConnection(
                        "jdbc:sqlite:" + file.toUri().toASCIIString());
                Statement statement = connection.createStatement()) {
            statement.execute("PRAGMA trusted_schema = OFF");
            statement.execute("PRAGMA busy_timeout = 10000");
            statement.execute("VACUUM");
            try (ResultSet checkpoint = statement.executeQuery("PRAGMA wal_checkpoint(TRUNCATE)")) {
                if (checkpoint.next() && checkpoint.getBoolean(1)) {
                    throw new SQLException("another program kept reading it");
                }
            }
        }
    }
}

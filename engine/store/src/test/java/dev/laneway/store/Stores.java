package dev.laneway.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** Store files as earlier programs left them, and as another program would see them. */
final class Stores {
    private Stores() {}

    /** A dump never changes: if a test of one fails, the change that broke it needs a migration. */
    static Path restore(String dump, Path directory) throws IOException, SQLException {
        Path file = directory.resolve("laneway.db");
        execute(file, Resources.toString(Resources.getResource(Stores.class, dump + ".sql"), UTF_8));
        execute(file, "PRAGMA journal_mode = WAL");
        return file;
    }

    static Connection connect(Path file) throws SQLException {
        return DriverManager.getConnection("jdbc:sqlite:" + file.toUri());
    }

    static void execute(Path file, String script) throws SQLException {
        try (Connection connection = connect(file);
                Statement statement = connection.createStatement()) {
            statement.executeUpdate(script);
        }
    }

    static long number(Path file, String query) throws SQLException {
        try (Connection connection = connect(file);
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(query)) {
            assertThat(row.next()).isTrue();
            return row.getLong(1);
        }
    }

    static Path filesOf(Path file) {
        return file.resolveSibling("laneway.db-files");
    }
}

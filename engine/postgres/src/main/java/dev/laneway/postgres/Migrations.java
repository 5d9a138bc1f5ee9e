package dev.laneway.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.laneway.sdk.SetupException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;

/** The numbered scripts that make the schema {@code laneway}. Its table {@code format} says how many it has had. */
final class Migrations {
    static final int VERSION = 1;

    private static final int OLDEST_SERVER = 14;
    private static final Duration LIMIT = Duration.ofMinutes(1);

    private Migrations() {}

    /** Zero for a database that has no store yet. Refuses one that this program cannot use. */
    static int versionOf(Connection connection, PostgresSettings database) throws SQLException {
        int server = connection.getMetaData().getDatabaseMajorVersion();
        if (server < OLDEST_SERVER) {
            throw new SetupException("The database " + database + " is on PostgreSQL " + server + ", and Laneway needs "
                    + OLDEST_SERVER + " or later.");
        }
        if (!Statements.any(connection, "SELECT WHERE current_setting('server_encoding') = 'UTF8'")) {
            throw new SetupException("The database " + database
                    + " cannot hold every character. Create it with: createdb --encoding=UTF8 --template=template0");
        }
        String tables = "SELECT FROM pg_tables WHERE schemaname = 'laneway'";
        if (!Statements.any(connection, tables)) {
            return 0;
        }
        if (!Statements.any(connection, tables + " AND tablename = 'format'")) {
            throw new SetupException("The schema laneway of the database " + database
                    + " has tables of some other program. Give Laneway a database of its own.");
        }
        int version = Statements.first(connection, "SELECT version FROM laneway.format", row -> row.getInt(1))
                .orElseThrow(() -> new SetupException(
                        "The database " + database + " is damaged, or was restored only in part: it names no format."));
        if (version > VERSION) {
            throw new SetupException("The database " + database + " has format " + version
                    + ", from a newer Laneway; this one reads formats up to " + VERSION + ".");
        }
        return version;
    }

    /** In one transaction. Nodes that start together take turns, and all but the first find nothing to do. */
    static void upgrade(Connector connector) throws SQLException {
        try (Connection connection = connector.connectFor(LIMIT);
                Statement statement = connection.createStatement()) {
            // A lock of the session, since a transaction that had waited for one might not see the new schema.
            Statements.run(connection, "SELECT pg_advisory_lock(?, 1)", DatabaseLock.LOCKS);
            connection.setAutoCommit(false);
            int from = versionOf(connection, connector.settings());
            // IF NOT EXISTS would ask for the right to make a schema even of a user who has been given one.
            if (!Statements.any(connection, "SELECT FROM pg_namespace WHERE nspname = 'laneway'")) {
                statement.execute("CREATE SCHEMA laneway");
            }
            for (int version = from + 1; version <= VERSION; version++) {
                statement.execute(script(version));
                statement.execute("UPDATE format SET version = " + version);
            }
            connection.commit();
        }
    }

    private static String script(int version) {
        try {
            return Resources.toString(Resources.getResource(Migrations.class, "migration-" + version + ".sql"), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

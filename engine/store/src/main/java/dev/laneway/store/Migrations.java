package dev.laneway.store;

import static java.util.Objects.requireNonNull;

import dev.laneway.core.store.StoreException;
import dev.laneway.sdk.SetupException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.Objects;
import org.slf4j.LoggerFactory;

/** The numbered scripts that make the schema. {@code user_version} says how many a file has had. */
final class Migrations {
    static final int VERSION = 2;

    /** "Lnwy", so that another program's database is never mistaken for an empty store. */
    private static final int APPLICATION_ID = 0x4C6E7779;

    private Migrations() {}

    /** Zero for an empty file. */
    static int versionOf(Database database, Path file) throws SQLException {
        boolean empty = number(database, "SELECT count(*) FROM sqlite_schema") == 0;
        if (!empty && number(database, "PRAGMA application_id") != APPLICATION_ID) {
            throw new SetupException(file + " is a database of some other program. Move it away.");
        }
        int version = empty ? 0 : number(database, "PRAGMA user_version");
        if (version > VERSION) {
            throw new SetupException(file + " has format " + version
                    + ", from a newer Laneway; this one reads formats up to " + VERSION + ".");
        }
        return version;
    }

    /** Each script commits together with its number, so a crash leaves a whole version. */
    static void upgrade(Database database, int from, Path file) throws SQLException {
        FileDirectory files = FileDirectory.beside(file);
        if (from == 0) {
            files.setAside();
        } else if (from < VERSION) {
            LoggerFactory.getLogger(Migrations.class)
                    .info("Upgrading the store {} from format {} to {}", file, from, VERSION);
        }
        for (int version = from + 1; version <= VERSION; version++) {
            try {
                if (version == 2) {
                    copyFilesOut(database, files);
                }
                database.script(script(version));
            } catch (SQLException | StoreException e) {
                if (from == 0) {
                    throw e;
                }
                if (version == 2) {
                    // The copies may be what filled the disk.
                    files.deleteUnless(id -> false);
                }
                Exception cause = e instanceof SQLException sql ? Failures.beforeCommit(file, sql) : e;
                throw new SetupException(
                        cause.getMessage() + " It could not be upgraded, and still has format " + (version - 1) + ".",
                        e);
            }
            database.script("PRAGMA application_id = " + APPLICATION_ID + "; PRAGMA user_version = " + version);
            database.commit();
        }
    }

    /** One at a time. Format 1 keeps its own copies until the script commits, so this can be cut short and repeated. */
    private static void copyFilesOut(Database database, FileDirectory files) throws SQLException {
        database.each(
                "SELECT id, bytes FROM files",
                row -> Map.entry(row.getString(1), Objects.requireNonNullElse(row.getBytes(2), new byte[0])),
                file -> {
                    try {
                        files.write(file.getKey(), new ByteArrayInputStream(file.getValue()), Long.MAX_VALUE);
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                });
    }

    private static int number(Database database, String sql) throws SQLException {
        return database.first(sql, row -> row.getInt(1)).orElseThrow();
    }

    private static String script(int version) {
        try (InputStream in = requireNonNull(Migrations.class.getResourceAsStream("migration-" + version + ".sql"))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

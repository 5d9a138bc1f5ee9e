package dev.laneway.store;

import com.google.common.base.Stopwatch;
import dev.laneway.core.store.StoreException;
import dev.laneway.sdk.SetupException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;

/**
 * Looks for damage in a store of any format, without taking it or changing it, so also while an engine runs on it. Each
 * method throws {@link StoreException} if the store is damaged or out of reach, and {@link SetupException} if it is too
 * new or another program's.
 */
public final class StoreCheck {
    /** Up to this size, reading every page takes too little time to be worth leaving out. */
    private static final long SMALL_BYTES = 64 << 20;

    private static final int STEPS_BETWEEN_REPORTS = 1000;

    private StoreCheck() {}

    /**
     * Takes about the same time however large the store is. Of a large one it reads the schema and both ends of each
     * table, which finds a file that was cut short or overwritten, but not one bad page in the middle.
     *
     * @return whether it read every page
     */
    public static boolean quick(Path file) {
        return check(file, db -> {
            if (number(db, "page_count") * number(db, "page_size") <= SMALL_BYTES) {
                structure(db);
                return true;
            }
            String tables = "SELECT name, (SELECT name FROM pragma_table_info(t.name) WHERE pk) AS key"
                    + " FROM pragma_table_list AS t WHERE schema = 'main' AND type = 'table'";
            for (String ordered : db.list(tables, StoreCheck::inKeyOrder)) {
                db.first(ordered + " LIMIT 1", row -> true);
                db.first(ordered + " DESC LIMIT 1", row -> true);
            }
            return false;
        });
    }

    /** Reads every page. Progress comes as a short line for each tenth that is read, and then for each second. */
    public static void full(Path file, Consumer<String> progress) {
        check(file, db -> {
            // SQLite's check cannot say how far it is. This pass can, and leaves the pages in the system's cache for
            // it.
            long pages = number(db, "page_count");
            AtomicLong read = new AtomicLong();
            LongConsumer tenths = onChange(tenth -> progress.accept("Reading the store: " + 10 * tenth + "%"));
            db.each(
                    "SELECT 1 FROM dbstat LIMIT ?",
                    row -> read.incrementAndGet(),
                    count -> tenths.accept(10 * count / pages),
                    pages);
            Stopwatch checking = Stopwatch.createStarted();
            LongConsumer seconds = onChange(second -> progress.accept("Checking its structure: " + second + " s"));
            seconds.accept(0);
            db.whileWorking(
                    STEPS_BETWEEN_REPORTS,
                    () -> seconds.accept(checking.elapsed().toSeconds()));
            structure(db);
            return true;
        });
    }

    /** Whether the file is a store that holds a session, or anything that a plugin or the outbox keeps. */
    public static boolean hasContent(Path file) {
        if (!Files.exists(file)) {
            return false;
        }
        String any = "SELECT 1 FROM sessions UNION ALL SELECT 1 FROM space_values LIMIT 1";
        try (Link link = new Link(file, Database::forReading)) {
            return link.use(db -> Migrations.versionOf(db, file) > 0
                    && db.first(any, row -> true).isPresent());
        }
    }

    private static boolean check(Path file, Link.Work<Boolean> pages) {
        try (Link link = new Link(file, Database::forReading)) {
            int format = link.use(db -> Migrations.versionOf(db, file));
            boolean whole = link.use(pages);
            if (format >= 2) {
                files(file, link);
            }
            return whole;
        }
    }

    private static void structure(Database db) throws SQLException {
        String finding =
                db.first("PRAGMA quick_check(1)", row -> row.getString(1)).orElseThrow();
        if (!finding.equals("ok")) {
            throw new SQLiteException(finding, SQLiteErrorCode.SQLITE_CORRUPT);
        }
    }

    private static void files(Path file, Link link) {
        FileDirectory directory = FileDirectory.beside(file);
        Link.Work<List<String>> kept = db -> db.list("SELECT id FROM kept_files", row -> row.getString(1));
        Set<String> missing = new HashSet<>(link.use(kept));
        missing.removeIf(directory::has);
        // A running engine deletes a file after its row, so only one that is listed again is missing.
        missing.retainAll(new HashSet<>(link.use(kept)));
        if (!missing.isEmpty()) {
            throw new StoreException(
                    StoreException.Kind.UNAVAILABLE,
                    "Attachments of waiting messages are missing from " + directory + ": " + missing.size()
                            + " in all. Restore that directory together with the database, or cancel those messages.",
                    null);
        }
    }

    private static String inKeyOrder(ResultSet table) throws SQLException {
        return "SELECT 1 FROM %s NOT INDEXED ORDER BY %s"
                .formatted(quoted(table.getString(1)), quoted(Objects.requireNonNullElse(table.getString(2), "rowid")));
    }

    private static String quoted(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    private static long number(Database db, String pragma) throws SQLException {
        return db.first("PRAGMA " + pragma, row -> row.getLong(1)).orElseThrow();
    }

    private static LongConsumer onChange(LongConsumer report) {
        AtomicLong last = new AtomicLong(-1);
        return value -> {
            if (last.getAndSet(value) != value) {
                report.accept(value);
            }
        };
    }
}

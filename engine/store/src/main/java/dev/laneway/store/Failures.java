package dev.laneway.store;

import static org.sqlite.SQLiteErrorCode.SQLITE_BUSY;
import static org.sqlite.SQLiteErrorCode.SQLITE_CONSTRAINT;
import static org.sqlite.SQLiteErrorCode.SQLITE_CORRUPT;
import static org.sqlite.SQLiteErrorCode.SQLITE_FULL;
import static org.sqlite.SQLiteErrorCode.SQLITE_LOCKED;
import static org.sqlite.SQLiteErrorCode.SQLITE_MISMATCH;
import static org.sqlite.SQLiteErrorCode.SQLITE_NOTADB;
import static org.sqlite.SQLiteErrorCode.SQLITE_TOOBIG;

import dev.laneway.core.store.StoreException;
import dev.laneway.core.store.StoreException.Kind;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import org.sqlite.SQLiteErrorCode;

/** Says what a failure of SQLite means, for the engine and for an operator. */
final class Failures {
    private Failures() {}

    /** For a failure before the transaction's commit was asked for, so that nothing can have been written. */
    static StoreException beforeCommit(Path file, SQLException failure) {
        boolean forGood = isAnyOf(failure, SQLITE_CONSTRAINT, SQLITE_TOOBIG, SQLITE_MISMATCH);
        return new StoreException(forGood ? Kind.REJECTED : Kind.UNAVAILABLE, explain(file, failure), failure);
    }

    /**
     * A full disk cuts the commit's record in the log short, which voids it. After any other failure, such as that of
     * the sync, the record may be whole, and a recovery would then apply it.
     */
    static StoreException atCommit(Path file, SQLException failure) {
        return isAnyOf(failure, SQLITE_FULL, SQLITE_BUSY, SQLITE_CONSTRAINT)
                ? beforeCommit(file, failure)
                : new StoreException(Kind.UNKNOWN, explain(file, failure), failure);
    }

    static StoreException closed() {
        return new StoreException(Kind.UNAVAILABLE, "The store is closed.", null);
    }

    private static String explain(Path file, SQLException failure) {
        if (isAnyOf(failure, SQLITE_NOTADB, SQLITE_CORRUPT)) {
            return "The store " + file
                    + " is damaged, and was left as it is. Restore it from a backup, or move it away to start afresh.";
        }
        if (isAnyOf(failure, SQLITE_BUSY, SQLITE_LOCKED)) {
            return "The store " + file + " is locked by another program.";
        }
        if (isAnyOf(failure, SQLITE_FULL)) {
            return "The disk that holds the store " + file + " is full.";
        }
        return "The store " + file + " cannot be used: " + failure.getMessage() + ".";
    }

    private static boolean isAnyOf(SQLException failure, SQLiteErrorCode... codes) {
        return Arrays.stream(codes).anyMatch(code -> code.code == (failure.getErrorCode() & 0xFF));
    }
}

package dev.laneway.postgres;

import com.google.common.base.Throwables;
import dev.laneway.core.store.StoreException;
import dev.laneway.core.store.StoreException.Kind;
import java.io.IOException;
import java.net.UnknownHostException;
import java.sql.SQLException;
import java.util.Objects;
import java.util.stream.Stream;
import org.postgresql.util.PSQLException;

/** Says what a failure of PostgreSQL means, for the engine and for an operator. */
final class Failures {
    /** The codes with which the store's own functions refuse, in words that are ready to be shown. */
    private static final String FENCED = "LW001";

    private static final String REJECTED = "LW002";

    private Failures() {}

    /** For a failure after which the transaction is known not to have committed. */
    static StoreException unwritten(PostgresSettings database, SQLException failure) {
        Kind kind = is(failure, FENCED)
                ? Kind.FENCED
                : is(failure, REJECTED, "22", "23", "54") ? Kind.REJECTED : Kind.UNAVAILABLE;
        return new StoreException(kind, explain(database, failure), failure);
    }

    static StoreException unknown(PostgresSettings database, SQLException failure) {
        return new StoreException(Kind.UNKNOWN, explain(database, failure), failure);
    }

    static StoreException closed() {
        return new StoreException(Kind.UNAVAILABLE, "The store is closed.", null);
    }

    static StoreException removed() {
        return new StoreException(Kind.FENCED, "This node is no longer among the database's nodes.", null);
    }

    /** A deadlock, or a lock that was waited for too long. */
    static boolean isContention(SQLException failure) {
        return is(failure, "40P01", "55P03");
    }

    static String explain(PostgresSettings database, SQLException failure) {
        String name = "The database " + database;
        if (is(failure, FENCED, REJECTED)) {
            return words(failure);
        }
        if (is(failure, "28P01")) {
            return name + " refused the password of the user " + database.user()
                    + ". Check store.user and store.password.";
        }
        if (is(failure, "28", "08004")) {
            return name + " refused to let Laneway in: " + words(failure) + ". Check store.user and store.password.";
        }
        if (is(failure, "3D000")) {
            return name + " does not exist. Create it, or check store.url.";
        }
        if (is(failure, "42501")) {
            return name + " cannot be used: " + words(failure) + ". Make the user " + database.user() + " its owner.";
        }
        if (is(failure, "08", "57P")) {
            return name + " cannot be reached: " + words(failure) + ".";
        }
        if (isContention(failure)) {
            return name + " is locked by another program.";
        }
        return name + " cannot be used: " + words(failure) + ".";
    }

    /** Without the server's detail, which may quote a row. */
    private static String words(SQLException failure) {
        if (failure instanceof PSQLException known && known.getServerErrorMessage() != null) {
            return String.valueOf(known.getServerErrorMessage().getMessage());
        }
        return switch (Throwables.getRootCause(failure)) {
            case UnknownHostException unknown -> "there is no host of that name";
            case IOException broken -> Objects.requireNonNullElse(broken.getMessage(), "the connection was closed");
            case Throwable other -> String.valueOf(other.getMessage()).replaceFirst("\\.$", "");
        };
    }

    private static boolean is(SQLException failure, String... codes) {
        String code = Objects.requireNonNullElse(failure.getSQLState(), "");
        return Stream.of(codes).anyMatch(code::startsWith);
    }
}

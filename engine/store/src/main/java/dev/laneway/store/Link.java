package dev.laneway.store;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A connection that threads take turns on, each for one transaction. After any failure it is closed and later opened
 * afresh: SQLite may or may not have rolled back by itself, and a driver that guesses wrong would commit the next writes
 * one by one.
 */
final class Link implements AutoCloseable {
    private final Path file;
    private final Opener opener;

    /** Fair, so that one busy shard cannot keep another from committing. */
    private final ReentrantLock lock = new ReentrantLock(true);

    private @Nullable Database database;
    private boolean closed;

    Link(Path file, Opener opener) {
        this.file = file;
        this.opener = opener;
    }

    <T> T use(Work<T> work) {
        boolean committing = false;
        lock.lock();
        try {
            if (closed) {
                throw Failures.closed();
            }
            if (database == null) {
                database = opener.open(file);
            }
            T result = work.on(database);
            committing = true;
            database.commit();
            return result;
        } catch (SQLException e) {
            discard();
            throw committing ? Failures.atCommit(file, e) : Failures.beforeCommit(file, e);
        } catch (RuntimeException | Error e) {
            discard();
            throw e;
        } finally {
            lock.unlock();
        }
    }

    @Override
    public void close() {
        lock.lock();
        try {
            closed = true;
            discard();
        } finally {
            lock.unlock();
        }
    }

    private void discard() {
        Database open = database;
        database = null;
        try {
            if (open != null) {
                open.close();
            }
        } catch (SQLException e) {
            LoggerFactory.getLogger(Link.class).debug("A connection to {} did not close cleanly", file, e);
        }
    }

    interface Opener {
        Database open(Path file) throws SQLException;
    }

    interface Work<T> {
        T on(Database database) throws SQLException;
    }
}

package dev.laneway.postgres;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.laneway.core.store.StoreException;
import dev.laneway.core.store.StoreException.Kind;
import dev.laneway.store.StoreInUseException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One connection that holds this store's lock on the database, and so knows whether the database is there. The server
 * takes the lock back when the connection ends, so it is never stale. A thread watches it, and takes it again.
 */
final class DatabaseLock implements AutoCloseable {
    /** "Lnwy". */
    static final int LOCKS = 0x4C6E7779;

    private static final Logger LOG = LoggerFactory.getLogger(DatabaseLock.class);
    private static final Duration CHECK_EVERY = Duration.ofMillis(250);

    /** A command such as status holds the store for a moment, and the server takes a moment to see a process die. */
    private static final int TRIES_TO_LOCK = 20;

    private static final Duration LOCK_AGAIN_AFTER = Duration.ofMillis(100);

    /** How long the nodes that were running have to take their locks again once the server has restarted. */
    private static final int SECONDS_TO_RETURN = 2;

    private final Connector connector;
    private final Sharing sharing;
    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile Connection connection;
    private volatile @Nullable Outage outage;

    /** @throws StoreInUseException if a node is running that this one cannot share the database with */
    DatabaseLock(Connector connector, Sharing sharing) throws SQLException {
        this.connector = connector;
        this.sharing = sharing;
        connection = connect(true);
    }

    /** @param onLoss runs each time that the database is lost */
    void watch(Runnable onLoss) {
        Thread.ofPlatform().name("laneway-database").daemon().start(() -> {
            while (!Uninterruptibles.awaitUninterruptibly(closed, CHECK_EVERY)) {
                check(onLoss);
            }
            endOutage();
        });
    }

    /** Fails at once while the database is away. */
    void require() {
        Outage now = outage;
        if (isClosed()) {
            throw Failures.closed();
        }
        if (now != null) {
            throw new StoreException(Kind.UNAVAILABLE, now.reason(), null);
        }
    }

    void awaitReturn() throws InterruptedException {
        Outage now = outage;
        if (now != null) {
            now.over().await();
        }
    }

    @Override
    public void close() {
        boolean wasThere = outage == null && !isClosed();
        closed.countDown();
        try (Connection last = connection) {
            if (wasThere) {
                // Closing alone would free the lock a moment after this returns.
                Statements.run(last, "SELECT pg_advisory_unlock_all()");
            }
        } catch (SQLException e) {
            LOG.debug("The lock on the database was lost before it was given up", e);
        }
    }

    static void abort(Connection connection) {
        try {
            connection.abort(Runnable::run);
        } catch (SQLException e) {
            LOG.debug("A connection to the database did not close cleanly", e);
        }
    }

    /** Closing may have overlapped with a check. */
    private void endOutage() {
        abort(connection);
        Outage last = outage;
        if (last != null) {
            last.over().countDown();
        }
    }

    private boolean isClosed() {
        return closed.getCount() == 0;
    }

    private void check(Runnable onLoss) {
        Outage before = outage;
        try {
            if (before == null) {
                Statements.run(connection, "SELECT 1");
            } else {
                connection = connect(false);
                outage = null;
                before.over().countDown();
                LOG.info("The database {} is back", connector.settings());
            }
        } catch (SQLException | RuntimeException e) {
            String reason = e instanceof SQLException failure
                    ? Failures.explain(connector.settings(), failure)
                    : String.valueOf(e.getMessage());
            outage = new Outage(reason, before == null ? new CountDownLatch(1) : before.over());
            if (before == null && !isClosed()) {
                LOG.warn("{} Trying again until it is back.", reason);
                abort(connection);
                onLoss.run();
            }
        }
    }

    private Connection connect(boolean isFirst) throws SQLException {
        Connection fresh = connector.connect();
        try {
            if (isFirst && sharing != Sharing.LOOKING) {
                letRunningNodesReturn(fresh);
            } else if (!isFirst) {
                // After a cut in the network the server may still keep this store's old connections, with their locks.
                Statements.run(fresh, """
                        SELECT pg_terminate_backend(pid) FROM pg_stat_activity
                        WHERE application_name = current_setting('application_name') AND pid <> pg_backend_pid()""");
            }
            if (sharing != Sharing.LOOKING) {
                lock(fresh);
            }
            if (!isFirst && sharing == Sharing.ALONE) {
                // Its successor then need not wait for it. The nodes of a cluster have their heartbeats for that.
                Statements.run(fresh, "UPDATE nodes SET heard_at = now() WHERE address IS NULL");
            }
            return fresh;
        } catch (SQLException | RuntimeException e) {
            abort(fresh);
            throw e;
        }
    }

    /** A restart of the server frees every lock, which must not let a newcomer push a running node out. */
    private void letRunningNodesReturn(Connection fresh) throws SQLException {
        if (Statements.any(fresh, "SELECT WHERE to_regclass('nodes') IS NOT NULL")) {
            Statements.run(fresh, """
                    SELECT pg_sleep(?) FROM (SELECT FROM nodes
                      WHERE (? OR address IS NULL) AND heard_at < pg_postmaster_start_time() LIMIT 1) AS unheard""", SECONDS_TO_RETURN, sharing == Sharing.ALONE);
        }
    }

    private void lock(Connection fresh) throws SQLException {
        String take = "SELECT WHERE pg_try_advisory_lock%s(?, 0)".formatted(sharing == Sharing.ALONE ? "" : "_shared");
        for (int tries = 1; !Statements.any(fresh, take, LOCKS); tries++) {
            if (tries == TRIES_TO_LOCK) {
                throw new StoreInUseException(refusal(fresh));
            }
            Uninterruptibles.sleepUninterruptibly(LOCK_AGAIN_AFTER);
        }
    }

    private String refusal(Connection fresh) throws SQLException {
        String database = "the database " + connector.settings();
        if (sharing == Sharing.CLUSTER) {
            return "A Laneway process without the key cluster is using " + database + ". Stop it first.";
        }
        return Statements.any(fresh, "SELECT WHERE pg_try_advisory_xact_lock_shared(?, 0)", LOCKS)
                ? "A cluster is running on " + database
                        + ". Run commands in the home of a running node, or stop all its nodes first."
                        + " To join it, run laneway serve with the key cluster set."
                : "Another Laneway process is using " + database
                        + ". Stop it first, or set the key cluster on both to run them together.";
    }

    enum Sharing {
        ALONE,
        CLUSTER,
        /** Takes no lock, and writes nothing. */
        LOOKING
    }

    private record Outage(String reason, CountDownLatch over) {}
}

package dev.laneway.postgres;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.laneway.core.store.StoreException;
import dev.laneway.core.store.StoreException.Kind;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.postgresql.ds.PGSimpleDataSource;
import org.postgresql.jdbc.PgConnection;

/** Runs work on pooled connections, within a time limit, and says exactly what became of work that failed. */
final class Database implements AutoCloseable {
    private static final int TRIES_IF_LOCKED = 4;

    /** Only a node that is frozen or cut off leaves the server waiting in the middle of a write. */
    private static final String END_STALLED_WRITERS = """
            SELECT pg_terminate_backend(pid) FROM pg_stat_activity
            WHERE datname = current_database() AND usename = session_user AND application_name LIKE 'laneway %'
              AND backend_xid IS NOT NULL AND wait_event_type = 'Client'
              AND state_change < clock_timestamp() - interval '1 second'""";

    private final Connector connector;
    private final DatabaseLock databaseLock;
    private final Map<Use, HikariDataSource> pools = new EnumMap<>(Use.class);
    private final Set<Connection> atWork = ConcurrentHashMap.newKeySet();
    private final ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(
            1, Thread.ofPlatform().name("laneway-database-timer").daemon().factory());

    Database(Connector connector, DatabaseLock databaseLock) {
        this.connector = connector;
        this.databaseLock = databaseLock;
        timer.setRemoveOnCancelPolicy(true);
        for (Use use : Use.values()) {
            pools.put(use, pool(use));
        }
        databaseLock.watch(this::dropConnections);
    }

    /** Work that writes nothing. */
    <T> T read(Use use, Work<T> work) {
        return call(use, (connection, call) -> work.on(connection));
    }

    /** One transaction in one round trip. */
    void write(Use use, Statements fromBeginToCommit) {
        call(use, (connection, call) -> {
            call.mayCommit = true;
            fromBeginToCommit.run(connection);
            return true;
        });
    }

    /**
     * One transaction, whose commit is asked for only once the work is done. A request that the network delivers late can
     * therefore never take effect after a later one.
     */
    <T> T transact(Use use, Work<T> work) {
        return call(use, (connection, call) -> {
            connection.setAutoCommit(false);
            T result = work.on(connection);
            call.mayCommit = true;
            connection.commit();
            return result;
        });
    }

    /** On a connection of its own, outside any transaction. */
    <T> T atLength(Duration limit, Work<T> work) {
        databaseLock.require();
        try (Connection connection = connector.connectFor(limit)) {
            atWork.add(connection);
            try {
                return work.on(connection);
            } finally {
                atWork.remove(connection);
            }
        } catch (SQLException e) {
            throw Failures.unwritten(connector.settings(), e);
        }
    }

    @Override
    public void close() {
        databaseLock.close();
        atWork.forEach(DatabaseLock::abort);
        pools.values().forEach(HikariDataSource::close);
        timer.shutdownNow();
    }

    /** An earlier interrupt is no fault of the store, but would make the pool refuse, and close a virtual thread's socket. */
    private <T> T call(Use use, Attempt<T> attempt) {
        boolean interrupted = Thread.interrupted();
        try {
            return limited(use, attempt);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** A socket's own timeout does not cover a write that is stuck, so a timer closes the socket. */
    private <T> T limited(Use use, Attempt<T> attempt) {
        Connection pooled = borrow(use);
        Call call = new Call();
        try {
            Connection connection = pooled.unwrap(PgConnection.class);
            Future<?> limit = timer.schedule(() -> DatabaseLock.abort(connection), use.limitSeconds, TimeUnit.SECONDS);
            atWork.add(connection);
            try {
                return untilUnlocked(connection, call, attempt);
            } finally {
                atWork.remove(connection);
                limit.cancel(false);
            }
        } catch (SQLException e) {
            throw call.mayCommit
                    ? Failures.unknown(connector.settings(), e)
                    : Failures.unwritten(connector.settings(), e);
        } catch (RejectedExecutionException e) {
            throw Failures.closed();
        } finally {
            giveBack(use, pooled);
        }
    }

    private <T> T untilUnlocked(Connection connection, Call call, Attempt<T> attempt) throws SQLException {
        for (int tries = 1; ; tries++) {
            try {
                return attempt.on(connection, call);
            } catch (SQLException e) {
                if (!rollBack(connection)) {
                    throw e;
                }
                // A server that goes on talking after an error has not committed.
                call.mayCommit = false;
                if (!Failures.isContention(e) || tries == TRIES_IF_LOCKED) {
                    throw e;
                }
                Statements.run(connection, END_STALLED_WRITERS);
            } catch (RuntimeException | Error e) {
                if (!(e instanceof StoreException) || !rollBack(connection)) {
                    DatabaseLock.abort(connection);
                }
                throw e;
            }
        }
    }

    /** Returns whether the server answered. */
    private static boolean rollBack(Connection connection) {
        try {
            if (!connection.getAutoCommit()) {
                connection.rollback();
                connection.setAutoCommit(true);
            }
            // The driver does not know of a transaction that a statement began.
            Statements.run(connection, "ROLLBACK");
            return true;
        } catch (SQLException e) {
            DatabaseLock.abort(connection);
            return false;
        }
    }

    private Connection borrow(Use use) {
        databaseLock.require();
        try {
            return poolOf(use).getConnection();
        } catch (SQLException e) {
            databaseLock.require();
            throw e.getCause() instanceof SQLException cause
                    ? Failures.unwritten(connector.settings(), cause)
                    : new StoreException(
                            Kind.UNAVAILABLE, "The database " + connector.settings() + " does not answer in time.", e);
        }
    }

    private void giveBack(Use use, Connection pooled) {
        try {
            pooled.unwrap(PgConnection.class).setAutoCommit(true);
            pooled.close();
        } catch (SQLException broken) {
            poolOf(use).evictConnection(pooled);
        }
    }

    private void dropConnections() {
        atWork.forEach(DatabaseLock::abort);
        pools.values().forEach(pool -> pool.getHikariPoolMXBean().softEvictConnections());
    }

    private HikariDataSource poolOf(Use use) {
        return Objects.requireNonNull(pools.get(use));
    }

    private HikariDataSource pool(Use use) {
        HikariConfig config = new HikariConfig();
        config.setPoolName("laneway-" + use.name().toLowerCase(Locale.ROOT));
        config.setDataSource(new Source());
        config.setMaximumPoolSize(use.connections);
        config.setMinimumIdle(0);
        config.setInitializationFailTimeout(-1);
        config.setConnectionTimeout(TimeUnit.SECONDS.toMillis(use.waitSeconds));
        config.setValidationTimeout(Connector.SILENCE.toMillis() / 2);
        config.setScheduledExecutor(timer);
        if (use == Use.READS) {
            // The statements of one round trip then see one state.
            config.setTransactionIsolation("TRANSACTION_REPEATABLE_READ");
        }
        return new HikariDataSource(config);
    }

    /** Each use has connections of its own, so that none waits behind another (STORE-5). */
    enum Use {
        COMMITS(6, 5, 30),
        READS(4, 5, 30),
        /** Files, and reads that may be long. */
        BULK(3, 30, 30),
        MEMBERSHIP(2, 3, 4);

        final int connections;
        final int waitSeconds;
        final int limitSeconds;

        Use(int connections, int waitSeconds, int limitSeconds) {
            this.connections = connections;
            this.waitSeconds = waitSeconds;
            this.limitSeconds = limitSeconds;
        }
    }

    interface Work<T> {
        T on(Connection connection) throws SQLException;
    }

    private interface Attempt<T> {
        T on(Connection connection, Call call) throws SQLException;
    }

    private static final class Call {
        boolean mayCommit;
    }

    @SuppressWarnings("serial")
    private final class Source extends PGSimpleDataSource {
        /** Waits out an outage, since a pool that fails to connect waits ever longer before it tries again. */
        @Override
        public Connection getConnection() throws SQLException {
            try {
                databaseLock.awaitReturn();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new SQLException("The store is closed", e);
            }
            Connection connection = connector.connect();
            connection.setNetworkTimeout(Runnable::run, 0);
            return connection;
        }
    }
}

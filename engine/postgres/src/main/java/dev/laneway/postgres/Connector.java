package dev.laneway.postgres;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Properties;
import java.util.UUID;
import org.postgresql.Driver;
import org.postgresql.PGProperty;

/** Opens one store's connections, each with the settings that the store relies on, whatever the server's are. */
final class Connector {
    /** How long the server may take to answer something that costs it nothing. */
    static final Duration SILENCE = Duration.ofSeconds(5);

    /**
     * The timeouts and keep-alives free the locks of a node that is frozen or gone. The planner's settings have each
     * statement planned once, and through an index however small the table is at that time.
     */
    private static final String SESSION = """
            SET search_path = laneway;
            SELECT set_config('synchronous_commit',
              coalesce(nullif(current_setting('synchronous_commit'), 'off'), 'on'), false);
            SET default_transaction_isolation = 'read committed';
            SET statement_timeout = '25s'; SET lock_timeout = '700ms'; SET idle_in_transaction_session_timeout = '10s';
            SET tcp_keepalives_idle = 5; SET tcp_keepalives_interval = 2; SET tcp_keepalives_count = 3;
            SET tcp_user_timeout = 11000;
            SET plan_cache_mode = force_generic_plan; SET jit = off; SET max_parallel_workers_per_gather = 0;
            SET enable_seqscan = off; SET enable_bitmapscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off""";

    private final PostgresSettings settings;
    private final String id = UUID.randomUUID().toString();

    Connector(PostgresSettings settings) {
        this.settings = settings;
    }

    PostgresSettings settings() {
        return settings;
    }

    /** A read on the result fails after {@link #SILENCE}. */
    Connection connect() throws SQLException {
        Connection connection = new Driver().connect(settings.url(), properties());
        if (connection == null) {
            throw new SQLException("the driver does not understand store.url");
        }
        try (Statement statement = connection.createStatement()) {
            statement.execute(SESSION + "; SET application_name = 'laneway " + id + "'");
            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    /** For work that may rightly take long, on a connection of its own. */
    Connection connectFor(Duration limit) throws SQLException {
        Connection connection = connect();
        try {
            for (String timeout : new String[] {"statement", "lock", "idle_in_transaction_session"}) {
                Statements.run(connection, "SET %s_timeout = %d".formatted(timeout, limit.toMillis()));
            }
            connection.setNetworkTimeout(
                    Runnable::run, (int) limit.plus(SILENCE).toMillis());
            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    private Properties properties() {
        Properties properties = new Properties();
        PGProperty.USER.set(properties, settings.user());
        PGProperty.PASSWORD.set(properties, settings.password());
        PGProperty.CONNECT_TIMEOUT.set(properties, 2);
        PGProperty.SOCKET_TIMEOUT.set(properties, (int) SILENCE.toSeconds());
        PGProperty.SOCKET_FACTORY.set(properties, AbortableSockets.class.getName());
        PGProperty.TARGET_SERVER_TYPE.set(properties, "primary");
        PGProperty.HOST_RECHECK_SECONDS.set(properties, 0);
        PGProperty.PREPARE_THRESHOLD.set(properties, 1);
        PGProperty.PREPARED_STATEMENT_CACHE_QUERIES.set(properties, 64);
        PGProperty.LOG_SERVER_ERROR_DETAIL.set(properties, false);
        return properties;
    }
}

package dev.laneway.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.Closer;
import dev.laneway.core.store.Change;
import dev.laneway.core.store.StoreException;
import dev.laneway.core.store.StoreException.Kind;
import dev.laneway.postgres.testing.LocalPostgres;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;

/** Gives each test an empty database, and closes the stores that it opens. */
@Tag("e2e")
abstract class WithDatabase {
    static final Duration PATIENCE = Duration.ofMinutes(1);

    final PostgresSettings settings = LocalPostgres.shared().newDatabase();
    private final Closer closer = Closer.create();

    static List<Change> put(String key, String value) {
        return List.of(new Change.PutValue("x", key, value));
    }

    static void assertRefused(Kind kind, ThrowingCallable call) {
        assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        StoreException.class,
                        failure -> assertThat(failure.kind()).as("%s", failure).isEqualTo(kind));
    }

    static <T> CompletableFuture<T> meanwhile(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, task -> Thread.ofPlatform().start(task));
    }

    /** Null if the work succeeds. */
    static CompletableFuture<Kind> failureOf(Runnable work) {
        return meanwhile(() -> {
            try {
                work.run();
                return null;
            } catch (StoreException e) {
                return e.kind();
            }
        });
    }

    synchronized PostgresStore kept(PostgresStore store) {
        closer.register(store::close);
        return store;
    }

    PostgresStore node(String id) {
        return node(id, settings);
    }

    PostgresStore node(String id, PostgresSettings through) {
        PostgresStore store = kept(PostgresStore.openShared(through));
        store.membership().join(id, "host-of-" + id, "");
        return store;
    }

    Connection connect() throws SQLException {
        return DriverManager.getConnection(settings.url(), settings.user(), settings.password());
    }

    void execute(String sql) throws SQLException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    @AfterEach
    void closeStores() throws IOException {
        closer.close();
    }
}

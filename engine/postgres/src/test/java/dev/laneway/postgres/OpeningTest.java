package dev.laneway.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.core.store.StoreException.Kind;
import dev.laneway.postgres.testing.LocalPostgres;
import dev.laneway.sdk.SetupException;
import dev.laneway.store.StoreInUseException;
import java.io.IOException;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OpeningTest extends WithDatabase {
    @Test
    void threeNodesThatStartAtOnceMakeTheTablesOnce() {
        var nodes =
                Stream.of("a", "b", "c").map(id -> meanwhile(() -> node(id))).toList();
        nodes.forEach(CompletableFuture::join);
        assertThat(nodes.getFirst().join().membership().members()).hasSize(3);
    }

    @Test
    void aNodeWithoutAClusterSharesTheDatabaseWithNoOther() {
        try (PostgresStore alone = PostgresStore.open(settings)) {
            var second = meanwhile(() -> PostgresStore.open(settings));
            assertThatThrownBy(() -> PostgresStore.openShared(settings))
                    .isInstanceOf(StoreInUseException.class)
                    .hasMessageContaining("without the key cluster is using");
            assertThatThrownBy(second::join).hasMessageContaining("Another Laneway process is using");
            alone.commit(alone.claim(0, "a"), 1, put("k", "v"));
            PostgresStore looking = kept(PostgresStore.peek(settings).orElseThrow());
            assertThat(looking.value("x", "k")).contains("v");
            assertRefused(Kind.FENCED, () -> looking.claim(0, "b"));
        }
        PostgresStore member = node("a");
        assertThatThrownBy(() -> PostgresStore.open(settings))
                .isInstanceOf(StoreInUseException.class)
                .hasMessageContaining("A cluster is running");
        assertThat(member.membership().heartbeat()).isTrue();
    }

    @Test
    void lookingAtAnEmptyDatabaseMakesNothing() {
        assertThat(PostgresStore.peek(settings)).isEmpty();
        assertThat(PostgresStore.peek(settings)).isEmpty();
    }

    @Test
    void eachRefusalNamesItsCause() throws SQLException, IOException {
        LocalPostgres server = LocalPostgres.shared();
        refuses(new PostgresSettings(settings.url(), settings.user(), "not-the-password"), "refused the password");
        refuses(new PostgresSettings(settings.url(), settings.user(), null), "store.password");
        refuses(new PostgresSettings(settings.url() + "x", settings.user(), settings.password()), "does not exist");
        refuses(server.newDatabase("TEMPLATE template0 ENCODING LATIN1"), "--encoding=UTF8");
        server.administer("CREATE ROLE guest LOGIN PASSWORD 'guest'");
        refuses(new PostgresSettings(settings.url(), "guest", "guest"), "Make the user guest its owner");
        Relay gone = new Relay(settings);
        gone.close();
        refuses(gone.settings(), "cannot be reached: Connection refused");

        execute("CREATE SCHEMA laneway; CREATE TABLE laneway.sessions ()");
        refuses(settings, "some other program");
        execute("DROP TABLE laneway.sessions");
        PostgresStore.open(settings).close();
        execute("UPDATE laneway.format SET version = version + 1");
        refuses(settings, "from a newer Laneway");
    }

    @Test
    void aServerThatDoesNotSyncIsPointedOut() {
        assertThat(node("a").warnings()).singleElement().asString().contains("fsync = off");
    }

    private static void refuses(PostgresSettings database, String cause) {
        assertThatThrownBy(() -> PostgresStore.open(database))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining(cause);
    }
}

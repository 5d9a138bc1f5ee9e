package dev.laneway.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.core.store.Change;
import dev.laneway.core.store.Store;
import dev.laneway.core.store.StoreException;
import dev.laneway.sdk.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqliteStoreTest extends StoreContract {
    @TempDir
    Path directory;

    private Path file() {
        return directory.resolve("odd ?dir #%41").resolve("laneway.db");
    }

    @Override
    Store open() {
        return SqliteStore.open(file());
    }

    private static Connection outsider(Path file, String sql) throws SQLException {
        Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file.toUri());
        try (Statement statement = connection.createStatement()) {
            statement.executeUpdate(sql);
        }
        return connection;
    }

    @Test
    void commitsAreDurableAndFilesAreTheirOwnersAlone() throws Exception {
        try (Database database = Database.forWriting(file());
                Stream<Path> files = Files.list(file().getParent())) {
            assertThat(database.first("PRAGMA synchronous", row -> row.getInt(1)))
                    .as("FULL")
                    .contains(2);
            assertThat(database.first("PRAGMA journal_mode", row -> row.getString(1)))
                    .contains("wal");
            assertThat(files)
                    .hasSize(4)
                    .allSatisfy(path -> assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
                            .isEqualTo("rw-------"));
        }
    }

    @Test
    void aSecondEngineIsRefusedButMayPeek() {
        assertThatThrownBy(this::open).isInstanceOf(StoreInUseException.class);
        assertThat(SqliteStore.peekSession(file(), "s")).contains(Samples.SESSION);
        assertThat(SqliteStore.peekSession(directory.resolve("none.db"), "s")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"ABORT", "ROLLBACK"})
    void aCommitThatFailsHalfwayLeavesNothingAndLaterOnesAreStillAtomic(String failure) throws SQLException {
        outsider(
                        file(),
                        "CREATE TRIGGER fault BEFORE INSERT ON space_logs BEGIN SELECT RAISE(" + failure
                                + ", 'no room'); END")
                .close();
        List<Change> both = List.of(new Change.PutValue("x", "k", "v"), new Change.AppendLog("x", 0, "e"));
        for (int attempt = 0; attempt < 2; attempt++) {
            assertThatThrownBy(() -> commit(both))
                    .isInstanceOf(StoreException.class)
                    .hasMessageContaining("no room");
            assertThat(store.value("x", "k")).isEmpty();
        }
        outsider(file(), "DROP TRIGGER fault").close();
        commit(both);
        assertThat(store.logSize("x")).isOne();
    }

    @Test
    void aStoreThatAnotherProgramHasLockedSaysSoAndRecovers() throws SQLException {
        List<Change> change = List.of(new Change.PutValue("x", "k", "v"));
        Connection other = outsider(file(), "BEGIN EXCLUSIVE");
        assertThatThrownBy(() -> commit(change)).hasMessageContaining("locked by another program");
        other.close();
        commit(change);
        assertThat(store.value("x", "k")).contains("v");
    }

    @Test
    void aDamagedFileIsNamedAndLeftAsItIs() throws IOException {
        Path damaged = Files.writeString(directory.resolve("damaged.db"), "not a database ".repeat(100));
        for (int attempt = 0; attempt < 2; attempt++) {
            assertThatThrownBy(() -> SqliteStore.open(damaged))
                    .isInstanceOf(SetupException.class)
                    .hasMessageContainingAll("damaged.db", "is damaged");
        }
        assertThat(damaged).hasContent("not a database ".repeat(100));
    }

    @Test
    void verifyingFindsDamageInAnyPage() throws IOException {
        SqliteStore.verify(file());
        store.close();
        byte[] content = Files.readAllBytes(file());
        Arrays.fill(content, content.length - 4096, content.length, (byte) 7);
        Files.write(file(), content);
        assertThatThrownBy(() -> SqliteStore.verify(file())).hasMessageContaining("is damaged");
    }

    @Test
    void aNewerFormatAndAnotherProgramsDatabaseAreRefused() throws SQLException {
        store.close();
        outsider(file(), "PRAGMA user_version = 99").close();
        assertThatThrownBy(this::open).hasMessageContaining("newer Laneway");
        Path foreign = directory.resolve("foreign.db");
        outsider(foreign, "CREATE TABLE theirs (x)").close();
        assertThatThrownBy(() -> SqliteStore.open(foreign)).hasMessageContaining("other program");
    }
}

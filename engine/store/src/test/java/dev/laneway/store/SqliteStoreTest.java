package dev.laneway.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ForwardingSet;
import dev.laneway.core.message.Content;
import dev.laneway.core.message.Details;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageProgress;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.MessageText;
import dev.laneway.core.message.Reason;
import dev.laneway.core.store.Change;
import dev.laneway.core.store.Epoch;
import dev.laneway.core.store.Store;
import dev.laneway.core.store.StoreException.Kind;
import dev.laneway.sdk.SetupException;
import dev.laneway.store.contract.Samples;
import dev.laneway.store.contract.StoreContract;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Set;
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
    protected Store open() {
        return SqliteStore.open(file());
    }

    private static Connection outsider(Path file, String sql) throws SQLException {
        Connection connection = Stores.connect(file);
        try (Statement statement = connection.createStatement()) {
            statement.executeUpdate(sql);
        }
        return connection;
    }

    @Test
    void commitsAreDurableAndFilesAreTheirOwnersAlone() throws Exception {
        try (Database database = Database.forWriting(file());
                Stream<Path> files = Files.walk(file().getParent()).filter(Files::isRegularFile)) {
            assertThat(database.first("PRAGMA synchronous", row -> row.getInt(1)))
                    .as("FULL")
                    .contains(2);
            assertThat(database.first("PRAGMA journal_mode", row -> row.getString(1)))
                    .contains("wal");
            assertThat(files)
                    .hasSize(6)
                    .allSatisfy(path -> assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
                            .isEqualTo("rw-------"));
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(Stores.filesOf(file()))))
                    .isEqualTo("rwx------");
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
                    .hasFieldOrPropertyWithValue("kind", Kind.REJECTED)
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
        Epoch epoch = store.claim(1, "a");
        Connection other = outsider(file(), "BEGIN EXCLUSIVE");
        assertThatThrownBy(() -> store.commit(epoch, 1, change))
                .hasMessageContaining("locked by another program")
                .hasFieldOrPropertyWithValue("kind", Kind.UNAVAILABLE);
        other.close();
        store.commit(epoch, 1, change);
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
    void aLookUpInProgressDelaysNoCommit() {
        Set<String> slowKeys = new ForwardingSet<>() {
            @Override
            protected Set<String> delegate() {
                meanwhile(() -> commit(List.of(new Change.PutValue("x", "k", "v"))));
                return Set.of(Samples.AWKWARD);
            }
        };
        assertThat(store.lookUp(Set.of("s"), slowKeys).seen()).hasSize(1);
        assertThat(store.value("x", "k")).contains("v");
    }

    @Test
    void aCommitInProgressDelaysNoReadAndNoFile() {
        MessageText slow = MessageText.stored(1, "", () -> {
            meanwhile(() -> assertThat(store.value("x", "k")).isEmpty());
            meanwhile(() -> assertThatCode(() -> store.writeFile("f", InputStream.nullInputStream(), 1))
                    .doesNotThrowAnyException());
            return "x";
        });
        Message message = Samples.plain(9, "s").with(new Content(slow, List.of(), Details.NONE));
        commit(List.of(
                new Change.PutValue("x", "k", "v"), new Change.AddMessage(new Entry(message, MessageProgress.QUEUED))));
        assertThat(store.message(9).orElseThrow().message().text()).isEqualTo("x");
    }

    @Test
    void aRemovedSessionLeavesNoLongText() throws SQLException {
        Entry waiting = new Entry(Samples.plain(8, "s").with(Content.of("x".repeat(5000))), MessageProgress.QUEUED);
        Entry ended = new Entry(
                Samples.plain(9, "s").with(waiting.message().content()),
                MessageProgress.QUEUED.ended(MessageState.CANCELLED, Reason.CANCELLED));
        commit(List.of(new Change.AddMessage(waiting), new Change.AddMessage(ended)));
        assertThat(Stores.number(file(), "SELECT count(*) FROM long_texts")).isEqualTo(2);
        commit(List.of(new Change.RemoveSession("s")));
        assertThat(Stores.number(file(), "SELECT count(*) FROM long_texts")).isZero();
    }

    @Test
    void anIdCannotNameAFileOutsideTheDirectory() {
        assertRefused(Kind.REJECTED, () -> store.writeFile("../laneway.db", InputStream.nullInputStream(), 1));
        assertThat(store.openFile("../laneway.db")).isEmpty();
        commit(List.of(new Change.RemoveFile("../laneway.db")));
        assertThat(file()).isNotEmptyFile();
    }

    @Test
    void aDirectoryThatCannotTakeFilesIsTheStoresFaultAndNotTheSenders() throws IOException {
        Files.move(Stores.filesOf(file()), directory.resolve("away"));
        Files.createFile(Stores.filesOf(file()));
        assertRefused(Kind.UNAVAILABLE, () -> store.writeFile("f", InputStream.nullInputStream(), 1));
    }

    @Test
    void theFilesOfADatabaseThatWasMovedAwayAreKept() throws IOException {
        store.close();
        Files.move(file(), directory.resolve("away.db"));
        store = open();
        assertThat(store.openFile("f1")).isEmpty();
        assertThat(directory).isDirectoryRecursivelyContaining("glob:**/laneway.db-files.*/f1");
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

    @Test
    void store7_afterAPurgeNoFileHasWhatWasRemoved() throws IOException {
        Message secret = Samples.plain(9, "s").with(Content.of("quokka ".repeat(2000)));
        commit(List.of(new Change.AddMessage(new Entry(secret, MessageProgress.QUEUED)), end(secret)));
        commit(List.of(new Change.RemoveItem(9)));
        assertThat(bytesOfDatabase()).contains("quokka");

        store.purge();

        assertThat(bytesOfDatabase().contains("quokka")).isFalse();
    }

    private String bytesOfDatabase() throws IOException {
        return Files.readString(file(), ISO_8859_1) + Files.readString(Path.of(file() + "-wal"), ISO_8859_1);
    }

    @Test
    void aSendersLastMessagesAreFoundWithNoScanAndNoSort() throws SQLException {
        try (Database database = Database.forReading(file())) {
            assertThat(database.list(
                            "EXPLAIN QUERY PLAN " + MessageReads.LAST_OF_SENDER,
                            row -> row.getString("detail"),
                            "a:b",
                            1))
                    .anyMatch(step -> step.matches("SEARCH .* messages_by_sender \\(owners=\\?\\)"))
                    .noneMatch(step -> step.contains("TEMP B-TREE"))
                    .noneMatch(step -> step.startsWith("SCAN") && !step.endsWith("messages_open"));
        }
    }
}

package dev.laneway.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.core.store.Change;
import dev.laneway.core.store.StoreException;
import dev.laneway.core.store.StoreException.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;

class FailuresTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource({
        "SQLITE_FULL, UNAVAILABLE, UNAVAILABLE",
        "SQLITE_BUSY, UNAVAILABLE, UNAVAILABLE",
        "SQLITE_CONSTRAINT_NOTNULL, REJECTED, REJECTED",
        "SQLITE_TOOBIG, REJECTED, UNKNOWN",
        "SQLITE_IOERR_FSYNC, UNAVAILABLE, UNKNOWN",
        "SQLITE_IOERR_SHMSIZE, UNAVAILABLE, UNKNOWN",
        "SQLITE_CORRUPT, UNAVAILABLE, UNKNOWN"
    })
    void onlyACommitThatWasAskedForCanBeUnknown(SQLiteErrorCode code, Kind before, Kind at) {
        SQLException failure = new SQLiteException("failed", code);
        assertThat(Failures.beforeCommit(directory, failure).kind()).isEqualTo(before);
        assertThat(Failures.atCommit(directory, failure).kind()).isEqualTo(at);
    }

    @Test
    void aDatabaseThatCannotGrowIsUnavailableAndKeepsNothing() throws Exception {
        Path file = PrivateFiles.create(directory.resolve("laneway.db"));
        try (Link link = new Link(file, Database::forWriting)) {
            assertThatThrownBy(() -> link.use(db -> {
                        db.first("PRAGMA max_page_count = 1", row -> true);
                        Writes.apply(db, List.of(new Change.PutValue("x", "small", "v")));
                        Writes.apply(db, List.of(new Change.PutValue("x", "large", "v".repeat(1 << 20))));
                        return true;
                    }))
                    .hasMessageContaining("is full")
                    .hasFieldOrPropertyWithValue("kind", Kind.UNAVAILABLE);
        }
        assertThat(Stores.number(file, "SELECT count(*) FROM space_values")).isZero();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theFilesOfAnUnknownCommitStayUntilItIsSettled(boolean stored) throws IOException {
        FileDirectory disk = FileDirectory.beside(Files.createFile(directory.resolve("laneway.db")));
        KeptFiles files = new KeptFiles(disk);
        disk.write("old", InputStream.nullInputStream(), 0);
        files.write("new", InputStream.nullInputStream(), 0);
        List<Change> changes = List.of(new Change.AddFile("new"), new Change.RemoveFile("old"));
        assertThatThrownBy(() -> files.around(0, changes, () -> {
                    throw new StoreException(Kind.UNKNOWN, "The sync failed.", null);
                }))
                .hasMessage("The sync failed.");
        files.discard("new");
        assertThat(List.of("old", "new")).allMatch(disk::has);

        files.settle(0, (stored ? "new" : "old")::equals);
        files.discard("new");
        assertThat(disk.has("new")).isEqualTo(stored);
        assertThat(disk.has("old")).isEqualTo(!stored);
    }
}

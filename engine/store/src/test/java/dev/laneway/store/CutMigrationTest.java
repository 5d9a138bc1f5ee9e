package dev.laneway.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.laneway.core.store.Store;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Migrates in a process of its own, whose heap is smaller than the store's files, and than its waiting texts. */
@Tag("e2e")
class CutMigrationTest {
    private static final int FILES = 10;
    private static final int FILE_BYTES = 4 << 20;
    private static final int TEXTS = 40;
    private static final int TEXT_BYTES = 1 << 20;

    @TempDir
    Path directory;

    private Path file;
    private Process process;

    public static void main(String[] arguments) {
        SqliteStore.open(Path.of(arguments[0])).close();
    }

    @BeforeEach
    void aLargeStoreOfFormat1() throws Exception {
        file = Stores.restore("format-1-killed", directory);
        Stores.execute(file, """
                CREATE TEMP VIEW many AS WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n) SELECT i FROM n;
                INSERT INTO files SELECT 'big-' || i, zeroblob(%d) FROM many LIMIT %d;
                INSERT INTO messages
                  SELECT 100 + i, 1, 'WAITING', 'TURN', NULL, NULL, '', 0, i, 'e', 'app', 'default', 'e', NULL, 'u', 'u',
                    'USER', '', 0, 0, 'FOLLOWUP', 0, 'main', NULL, 0, NULL, '', format('%%.*c', %d, 'x')
                  FROM many LIMIT %d""".formatted(FILE_BYTES, FILES, TEXT_BYTES, TEXTS));
    }

    @AfterEach
    void end() throws InterruptedException {
        process.destroyForcibly().waitFor();
    }

    @Test
    void aKillHalfwayLosesNothing() throws Exception {
        // Holds the script once it has moved every long text, and has dropped the old indexes.
        Stores.execute(file, """
                CREATE TRIGGER hold AFTER UPDATE ON messages WHEN new.number = 3 BEGIN
                  SELECT count(*) FROM (WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i FROM n) SELECT i FROM n);
                END""");
        migrate("unlimited");
        Path log = directory.resolve("laneway.db-wal");
        await().atMost(Duration.ofMinutes(2)).until(() -> log.toFile().length() > TEXTS * TEXT_BYTES / 2);
        process.destroyForcibly().waitFor();
        // As a kill while the files were being copied would have left one.
        Files.writeString(Stores.filesOf(file).resolve("big-1"), "half");
        Stores.execute(file, "DROP TRIGGER hold");

        assertIsStillFormat1AndThenMigratesWhole();
    }

    /** The kernel refuses to let a file grow: at the smaller size a copied file, and at the larger SQLite's log. */
    @ParameterizedTest
    @ValueSource(ints = {FILE_BYTES * 3 / 4, 3 * FILE_BYTES})
    void aFullDiskLosesNothingAndGetsItsRoomBack(int largestFile) throws Exception {
        migrate(Integer.toString(largestFile / 512));
        assertThat(process.waitFor()).isOne();
        assertThat(directory.resolve("output")).content().contains("SetupException", "still has format 1");
        assertThat(Stores.filesOf(file)).isEmptyDirectory();

        assertIsStillFormat1AndThenMigratesWhole();
    }

    private void assertIsStillFormat1AndThenMigratesWhole() throws Exception {
        assertThat(Stores.number(file, "PRAGMA user_version")).isOne();
        assertThat(Stores.number(file, "SELECT count(*) FROM files WHERE length(bytes) = " + FILE_BYTES))
                .isEqualTo(FILES);
        migrate("unlimited");
        assertThat(process.waitFor())
                .as(Files.readString(directory.resolve("output")))
                .isZero();
        assertThat(Stores.number(file, "PRAGMA user_version")).isEqualTo(2);
        try (Store store = SqliteStore.open(file)) {
            for (int index = 1; index <= FILES; index++) {
                try (InputStream content = store.openFile("big-" + index).orElseThrow()) {
                    assertThat(content.readAllBytes()).hasSize(FILE_BYTES);
                }
            }
            for (int index = 1; index <= TEXTS; index++) {
                assertThat(store.message(100 + index).orElseThrow().message().text())
                        .hasSize(TEXT_BYTES);
            }
        }
        StoreCheck.full(file, progress -> {});
    }

    private void migrate(String blocksOfAFile) throws IOException {
        process = new ProcessBuilder(
                        "sh",
                        "-c",
                        "ulimit -f \"$0\" && exec \"$@\"",
                        blocksOfAFile,
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx24m",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-Djava.io.tmpdir=" + directory,
                        "-cp",
                        System.getProperty("java.class.path"),
                        getClass().getName(),
                        file.toString())
                .redirectErrorStream(true)
                .redirectOutput(directory.resolve("output").toFile())
                .start();
    }
}

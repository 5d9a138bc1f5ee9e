package dev.laneway.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.core.message.Content;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.MessageProgress;
import dev.laneway.core.store.Change;
import dev.laneway.postgres.testing.LocalPostgres;
import dev.laneway.store.SqliteStore;
import dev.laneway.store.StoreInUseException;
import dev.laneway.store.contract.Samples;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoreCopyTest extends WithDatabase {
    private static final Path DUMPS = Path.of("../store/src/test/resources/dev/laneway/store");
    private static final String ATTACHMENT = "5f98176b-3ed0-4fcd-9ff5-5a014c5101b1";
    private static final List<String> PROBES = List.of("", Samples.AWKWARD);

    private final byte[] large = new byte[FilePieces.PIECE_BYTES + 1];
    private Path file;

    @BeforeEach
    void place(@TempDir Path directory) {
        file = directory.resolve("laneway.db");
        new Random(1).nextBytes(large);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void aStoreOfEachFormatReadsTheSameAfterwards(int format) throws IOException, SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement statement = connection.createStatement()) {
            statement.executeUpdate(Files.readString(DUMPS.resolve("format-" + format + ".sql")));
        }
        if (format == 2) {
            Path files = Files.createDirectory(file.resolveSibling("laneway.db-files"));
            Files.write(files.resolve(ATTACHMENT), new byte[] {7});
        }

        assertThat(copy())
                .containsEntry("files", 1L)
                .allSatisfy((table, rows) -> assertThat(rows).isPositive());

        assertSameIn(settings, ATTACHMENT, new byte[] {7});
    }

    @Test
    void aCopyAndThenADumpOfItRestoredElsewhereHoldEverything() throws Exception {
        fill();
        copy();
        PostgresSettings restored = LocalPostgres.shared().newDatabase();
        String dump = file.resolveSibling("laneway.dump").toString();
        run("pg_dump", "--format=custom", "--schema=laneway", "--file=" + dump, address(settings));
        run("pg_restore", "--single-transaction", "--no-owner", "--dbname=" + address(restored), dump);

        assertSameIn(restored, "large", large);
    }

    @Test
    void aCopyThatDoesNotReadBackTheSameLeavesTheDatabaseEmpty() throws Exception {
        fill();
        PostgresStore.open(settings).close();
        for (String change : List.of("space_values SET value = 'x'", "file_pieces SET bytes = 'x'")) {
            String table = change.substring(0, change.indexOf(' '));
            execute("""
                    CREATE FUNCTION laneway.spoil() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN UPDATE %s; RETURN NULL; END$$;
                    CREATE TRIGGER spoil AFTER INSERT ON laneway.%s EXECUTE FUNCTION laneway.spoil()""".formatted(change, table));
            assertThatThrownBy(this::copy).hasMessageContaining("did not read back as it was written");
            execute("DROP FUNCTION laneway.spoil CASCADE");
        }
        assertThat(copy()).containsEntry("space_values", 2500L);
        assertThatThrownBy(this::copy).hasMessageContaining("holds a store already");
    }

    @Test
    void aStoreThatIsInUseOrLacksAnAttachmentIsNotCopied() throws IOException {
        fill();
        try (SqliteStore unused = SqliteStore.open(file)) {
            assertThatThrownBy(this::copy).isInstanceOf(StoreInUseException.class);
        }
        Files.delete(file.resolveSibling("laneway.db-files/large"));
        assertThatThrownBy(this::copy).hasMessageContaining("missing");
        assertThat(kept(PostgresStore.open(settings)).isEmpty()).isTrue();
    }

    private void fill() throws IOException {
        try (SqliteStore store = SqliteStore.open(file)) {
            store.writeFile("large", new ByteArrayInputStream(large), large.length);
            Content text = Content.of(Samples.AWKWARD.repeat(1000));
            List<Change> changes = new ArrayList<>(List.of(
                    new Change.AddFile("large"),
                    new Change.PutSession(Samples.SESSION),
                    new Change.MarkSeen(Samples.AWKWARD, 1, 1),
                    new Change.AddMessage(new Entry(
                            Samples.plain(store.reserveNumbers(50), "s").with(text), MessageProgress.QUEUED))));
            for (int key = 0; key < 2500; key++) {
                changes.addAll(put(Samples.AWKWARD + key, Samples.AWKWARD));
            }
            store.commit(store.claim(0, "a"), 1, changes);
        }
    }

    private Map<String, Long> copy() {
        return StoreCopy.run(file, settings, line -> {});
    }

    private void assertSameIn(PostgresSettings database, String fileId, byte[] content) throws IOException {
        try (SqliteStore original = SqliteStore.open(file);
                PostgresStore copy = PostgresStore.open(database);
                InputStream attachment = copy.openFile(fileId).orElseThrow()) {
            Contents.assertSame(copy, original, PROBES);
            assertThat(copy.reserveNumbers(1)).isEqualTo(original.reserveNumbers(1));
            assertThat(attachment.readAllBytes()).isEqualTo(content);
            copy.commit(copy.claim(0, "a"), 1, put("k", "v"));
        }
    }

    private static String address(PostgresSettings database) {
        return database.url().substring("jdbc:".length()) + "?user=" + database.user();
    }

    private static void run(String program, String... arguments) throws IOException, InterruptedException {
        ProcessBuilder builder =
                new ProcessBuilder(LocalPostgres.program(program).toString());
        builder.command().addAll(List.of(arguments));
        builder.environment().put("PGPASSWORD", LocalPostgres.PASSWORD);
        Process process = builder.redirectErrorStream(true).start();
        assertThat(process.getInputStream()).isEmpty();
        assertThat(process.waitFor()).isZero();
    }
}

package dev.laneway.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoreCheckTest {
    private static final int PAGE = 4096;

    @TempDir
    Path directory;

    private Path file;

    @BeforeEach
    void aStore() throws Exception {
        file = Stores.restore("format-1-killed", directory);
        SqliteStore.open(file).close();
    }

    @Test
    void everyPageOfASmallStoreIsRead() throws Exception {
        overwrite(Stores.number(file, "SELECT rootpage FROM sqlite_schema WHERE name = 'replies_by_session'"));
        assertThatThrownBy(() -> StoreCheck.quick(file)).hasMessageContaining("is damaged");
    }

    @Test
    void onlyAFullCheckReadsTheMiddleOfALargeStoreAndItSaysHowFarItIs() throws Exception {
        grow();
        List<String> progress = new ArrayList<>();
        StoreCheck.full(file, progress::add);
        assertThat(progress)
                .containsSubsequence("Reading the store: 0%", "Reading the store: 50%", "Checking its structure: 0 s")
                .doesNotHaveDuplicates();

        overwrite(Files.size(file) / PAGE / 2);
        assertThat(StoreCheck.quick(file)).isFalse();
        assertThatThrownBy(() -> StoreCheck.full(file, progress::add)).hasMessageContaining("is damaged");
    }

    @Test
    void aQuickCheckFindsThatTheEndOfALargeStoreIsOverwrittenOrMissing() throws Exception {
        grow();
        overwrite(Files.size(file) / PAGE);
        assertThatThrownBy(() -> StoreCheck.quick(file)).hasMessageContaining("is damaged");
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            channel.truncate(channel.size() / 2);
        }
        assertThatThrownBy(() -> StoreCheck.quick(file)).hasMessageContaining("is damaged");
    }

    @Test
    void aDatabaseThatWasCopiedWithoutItsFilesIsFoundOut() throws IOException {
        Path copy = Files.copy(file, directory.resolve("copy.db"));
        assertThatThrownBy(() -> StoreCheck.quick(copy)).hasMessageContainingAll("copy.db-files", "2 in all");
    }

    private void grow() throws SQLException {
        Stores.execute(file, """
                WITH RECURSIVE n(i) AS (VALUES (1000) UNION ALL SELECT i + 1 FROM n)
                INSERT INTO long_texts SELECT i, format('%.*c', 4000, 'x') FROM n LIMIT 17000""");
    }

    private void overwrite(long page) throws IOException {
        byte[] noise = new byte[PAGE];
        Arrays.fill(noise, (byte) 7);
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            channel.write(ByteBuffer.wrap(noise), (page - 1) * PAGE);
        }
    }
}

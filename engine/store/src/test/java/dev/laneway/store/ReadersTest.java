package dev.laneway.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadersTest {
    @Test
    void aShortReadPassesAnyNumberOfLongOnes(@TempDir Path directory) throws Exception {
        Path file = directory.resolve("laneway.db");
        SqliteStore.open(file).close();
        CompletableFuture<Boolean> end = new CompletableFuture<>();
        try (Readers readers = new Readers(file)) {
            List<Thread> slow = Stream.generate(
                            () -> Thread.startVirtualThread(() -> readers.readLong(db -> end.join())))
                    .limit(20)
                    .toList();
            try {
                await().atMost(Duration.ofMinutes(1))
                        .until(() -> slow.stream().allMatch(thread -> thread.getState() == Thread.State.WAITING));
                assertThat(CompletableFuture.supplyAsync(() -> readers.read(db -> MessageReads.record(db, "s"))))
                        .succeedsWithin(Duration.ofMinutes(1))
                        .isEqualTo(Optional.empty());
            } finally {
                end.complete(true);
            }
        }
    }
}

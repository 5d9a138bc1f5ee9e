package dev.laneway.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.laneway.core.scenario.ErasureScenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** Erases from a real store while its engine runs, and then reads every byte of every file. */
class ErasureTest extends ErasureScenario {
    private final Path home;

    ErasureTest(@TempDir Path home) {
        super(() -> SqliteStore.open(home.resolve("laneway.db")));
        this.home = home;
    }

    @Override
    protected boolean isStoredAnywhere(String word) throws IOException {
        try (Stream<Path> files = Files.walk(home)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                if (Files.readString(file, ISO_8859_1).contains(word)) {
                    return true;
                }
            }
        }
        return false;
    }
}

package dev.laneway.gateway.openclaw;

import com.typesafe.config.Config;
import dev.laneway.core.config.ConfigFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;

/** Translates a file of OpenClaw's, and reads the result back with its references as they are. */
abstract class TranslationFixture {
    @TempDir
    Path directory;

    Translation translation;

    Config translate(String json5) throws IOException {
        translation = Translation.of(Files.writeString(directory.resolve("openclaw.json"), json5));
        return read(translation.text());
    }

    Map<String, Object> values(String json5) throws IOException {
        return read(json5).root().unwrapped();
    }

    /** The keys alone. */
    List<String> leftOut() {
        return translation.leftOut().stream()
                .map(line -> line.split(": ", 4)[2])
                .toList();
    }

    private Config read(String json5) throws IOException {
        return ConfigFile.readVerbatim(Files.writeString(directory.resolve("laneway.json5"), json5))
                .toConfig();
    }
}

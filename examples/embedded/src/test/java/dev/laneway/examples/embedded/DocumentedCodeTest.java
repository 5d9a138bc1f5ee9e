package dev.laneway.examples.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DocumentedCodeTest {
    @ParameterizedTest
    @ValueSource(strings = {"embedding.md", "plugins/channels.md", "plugins/extensions.md", "plugins/spi.md"})
    void aPageShowsOnlyCodeOfTheExamples(String page) throws IOException {
        String compiled = sourcesIn(Path.of("..")).replaceAll("\\s", "");
        List<String> shown = Pattern.compile("(?s)```java\n(.*?)```")
                .matcher(Files.readString(Path.of("../../docs", page)))
                .results()
                .map(block -> block.group(1))
                .toList();
        assertThat(shown).isNotEmpty().allMatch(block -> compiled.contains(block.replaceAll("\\s", "")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"card-mask", "voice-notes", "notebook", "dice", "tracing", "spring-boot"})
    void aSmallExampleIsUnder150Lines(String example) throws IOException {
        assertThat(sourcesIn(Path.of("..", example, "src/main")).lines().count())
                .isBetween(1L, 149L);
    }

    private static String sourcesIn(Path directory) throws IOException {
        StringBuilder sources = new StringBuilder();
        try (Stream<Path> files = Files.walk(directory)) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".java")).toList()) {
                sources.append(Files.readString(file));
            }
        }
        return sources.toString();
    }
}

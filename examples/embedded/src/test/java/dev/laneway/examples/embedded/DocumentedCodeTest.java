package dev.laneway.examples.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class DocumentedCodeTest {
    @Test
    void thePageOnEmbeddingShowsOnlyCodeOfTheExamples() throws IOException {
        Path sources = Path.of("src/main/java/dev/laneway/examples/embedded");
        String compiled = Files.readString(sources.resolve("Hello.java"))
                + Files.readString(sources.resolve("ShoppingList.java"))
                + Files.readString(Path.of("../spring-boot/src/main/java/com/example/boot/Assistant.java"));
        List<String> shown = Pattern.compile("(?s)```java\n(.*?)```")
                .matcher(Files.readString(Path.of("../../docs/embedding.md")))
                .results()
                .map(block -> block.group(1))
                .toList();
        assertThat(shown).isNotEmpty().allSatisfy(block -> assertThat(compiled).containsIgnoringWhitespaces(block));
    }
}

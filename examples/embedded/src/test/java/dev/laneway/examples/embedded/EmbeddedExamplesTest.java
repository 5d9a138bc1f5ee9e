package dev.laneway.examples.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.Laneway;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.store.SqliteStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each program runs in a JVM of its own, which must end by itself. */
class EmbeddedExamplesTest {
    @TempDir
    Path directory;

    @Test
    void helloIsAnswered() throws Exception {
        assertThat(run(Hello.class)).containsExactly("You said: hello");
    }

    @Test
    @Tag("e2e")
    void everyItemIsNotedOnceAndInOrder() throws Exception {
        // Which items share a turn depends on the machine's speed.
        assertThat(String.join(" and ", run(ShoppingList.class)).replace("Noted: ", ""))
                .isEqualTo("milk and eggs and bread");
    }

    @Test
    @Tag("e2e")
    void whatAnEarlierProcessLeftInTheFileRunsFirst() throws Exception {
        Path file = directory.resolve("shopping.db");
        try (Laneway earlier = Laneway.builder()
                .runtime(turn -> RunResult.done())
                .store(() -> SqliteStore.open(file))
                .open()) {
            earlier.send("shopping", "tea");
        }
        assertThat(String.join(" and ", run(ShoppingList.class, file.toString()))
                        .replace("Noted: ", ""))
                .isEqualTo("tea and milk and eggs and bread");
    }

    private List<String> run(Class<?> program, String... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "--enable-native-access=ALL-UNNAMED",
                "-classpath",
                System.getProperty("java.class.path"),
                program.getName()));
        command.addAll(List.of(arguments));
        Path output = directory.resolve("output");
        Path errors = directory.resolve("errors");
        Process process = new ProcessBuilder(command)
                .redirectOutput(output.toFile())
                .redirectError(errors.toFile())
                .start();
        try {
            assertThat(process.waitFor()).as(Files.readString(errors)).isZero();
        } finally {
            process.destroyForcibly();
        }
        assertThat(Files.readString(errors)).doesNotContain("WARN");
        return Files.readAllLines(output);
    }
}

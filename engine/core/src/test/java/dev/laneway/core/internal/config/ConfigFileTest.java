package dev.laneway.core.internal.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.Config;
import dev.laneway.core.config.ConfigFile;
import dev.laneway.sdk.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigFileTest {
    private static final String EXAMPLE = "{ messages: { queue: { mode: \"steer\", debounceMs: 500, cap: 20,"
            + " drop: \"summarize\", byChannel: { discord: \"collect\" }, }, }, }";
    private static final Map<String, String> ENVIRONMENT = Map.of("TOKEN", "s3cret$1${OTHER}", "PORT", "80");

    @TempDir
    Path home;

    private Config read(String name, String content) throws IOException {
        return ConfigFile.read(Files.writeString(home.resolve(name), content), ENVIRONMENT);
    }

    @ParameterizedTest
    @ValueSource(strings = {"laneway.json5", "laneway.json", "laneway.conf"})
    void theExampleLoadsHoweverItIsSaved(String name) throws IOException {
        Map<String, Object> queue = Map.of(
                "mode",
                "steer",
                "debounceMs",
                500,
                "cap",
                20,
                "drop",
                "summarize",
                "byChannel",
                Map.of("discord", "collect"));
        for (String content :
                List.of(EXAMPLE, "\uFEFF" + EXAMPLE, "// mine\r\n" + EXAMPLE.replace(", ", ", // why\r\n"))) {
            assertThat(read(name, content).getObject("messages.queue").unwrapped())
                    .isEqualTo(queue);
        }
    }

    @Test
    void json5KeepsSingleQuotedTextAndLiteralKeys() throws IOException {
        Config config =
                read("a.json5", "{ /* note */ 'a.b': 'x, b: y#z', 'tg:1': +16, half: .5, id: 123456789012345678901 }");
        assertThat(config.root().unwrapped())
                .isEqualTo(Map.of("a.b", "x, b: y#z", "tg:1", 16, "half", 0.5, "id", "123456789012345678901"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " \r\n", "\uFEFF", "\uFEFF\n", "// nothing yet", "# nothing yet\n"})
    void aFileWithNothingInItIsEmpty(String content) throws IOException {
        assertThat(read("a.json5", content).isEmpty()).isTrue();
        assertThat(read("a.conf", content).isEmpty()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.json5", "a.conf"})
    void variablesAreFilledInOnce(String name) throws IOException {
        Config config = read(name, "{ a: \"${TOKEN}\", b: [{ url: \"h:${PORT}/\" }], c: \"$${PORT} $5\" }");
        assertThat(config.root().unwrapped())
                .isEqualTo(Map.of("a", "s3cret$1${OTHER}", "b", List.of(Map.of("url", "h:80/")), "c", "${PORT} $5"));
    }

    @Test
    void hoconSubstitutionsReadTheSameEnvironment() throws IOException {
        assertThat(read("a.conf", "a = ${TOKEN}\nb = ${?UNSET}").root().unwrapped())
                .isEqualTo(Map.of("a", "s3cret$1${OTHER}"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a.json5 | { a: { b: "${UNSET}" } }     | a.b needs the environment variable UNSET
            a.json5 | { a: "${TOKEN:-s3cret}" }    | a has a ${...} that is not
            a.json5 | { a: { b: 1, b: 's3cret' } } | a.b is given twice
            a.json5 | { a: s3cret }                | text must be in straight quotes
            a.json5 | { a: “s3cret” }              | straight quotes
            a.json5 | { a: "s3cret" b: 1 }         | after a: a comma is missing
            a.json5 | { a: "s3cret\\q" }           | backslash
            a.json5 | { a: "s3cret                 | ends too early
            a.json5 | { a: ["s3cret" }             | does not match
            a.json5 | { a: 0x10 }                  | a number must be decimal
            a.json5 | { my lane: 1 }               | needs quotes
            a.json5 | { a: 1 } "s3cret"            | goes on after its closing }
            a.json5 | ["s3cret"]                   | must be enclosed in { and }
            a.conf  | a = ${UNSET}                 | a needs the environment variable UNSET
            a.conf  | a = 12:s3cret                | not valid HOCON
            a.conf  | a = 's3cret'                 | a is in single quotes
            a.conf  | a = [{ b = 's3cret' }]       | a[0].b is in single quotes
            """)
    void aMistakeIsNamedWithoutItsValue(String name, String content, String expected) {
        assertThatThrownBy(() -> read(name, content))
                .isInstanceOf(SetupException.class)
                .hasMessageStartingWith(home.resolve(name) + ": 1: ")
                .hasMessageContaining(expected)
                .hasMessageNotContaining("s3cret")
                .hasNoCause();
    }

    @Test
    void aMissingOversizedOrUnreadableFileIsNamed() {
        assertThatThrownBy(() -> ConfigFile.read(home.resolve("no.conf"), Map.of()))
                .hasMessageContainingAll("no.conf", "does not exist");
        assertThatThrownBy(() -> read("a.json5", " ".repeat(1024 * 1024) + "{}"))
                .hasMessageContaining("1 MiB");
        assertThatThrownBy(() -> read("a.json5", "{a:".repeat(5000))).hasMessageContaining("nested too deeply");
        assertThatThrownBy(() -> ConfigFile.read(home, Map.of())).isInstanceOf(SetupException.class);
    }

    @Test
    void aFenceThatWasCopiedWithTheTextIsNamed() {
        assertThatThrownBy(() -> read("a.json5", "```json5\n{}\n```")).hasMessageContaining("Markdown fence");
    }

    @Test
    void twoCandidatesAreRefused() throws IOException {
        assertThat(ConfigFile.find(home)).isEmpty();
        Path first = Files.createFile(home.resolve("laneway.conf"));
        assertThat(ConfigFile.find(home)).contains(first);
        Files.createFile(home.resolve("laneway.json5"));
        assertThatThrownBy(() -> ConfigFile.find(home)).hasMessageContainingAll("laneway.conf", "laneway.json5");
    }
}

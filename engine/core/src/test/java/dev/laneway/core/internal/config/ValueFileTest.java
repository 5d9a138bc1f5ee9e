package dev.laneway.core.internal.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.laneway.core.config.ConfigFile;
import dev.laneway.core.config.PartialConfig;
import dev.laneway.core.config.Section;
import dev.laneway.core.internal.schema.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ValueFileTest {
    @TempDir
    Path home;

    private Path write(String name, String content) throws IOException {
        return Files.writeString(home.resolve(name), content);
    }

    private Config read(String name, String content) throws IOException {
        return ConfigFile.read(write(name, content), Map.of("HOME", home.toString(), "SECRETS", home.toString()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"s3cret", "s3cret\n", "s3cret\r\n\r\n", "\uFEFFs3cret\r\n"})
    void aFileGivesItsTextHoweverItWasSaved(String content) throws IOException {
        write("token", content);
        assertThat(read("a.json5", "{ a: 'Bearer ${file:token}' }").getString("a"))
                .isEqualTo("Bearer s3cret");
    }

    @ParameterizedTest
    @ValueSource(strings = {"my token", " ./my token ", "~/my token", "${SECRETS}/my token"})
    void aPathMayBeRelativeOrHoldAVariable(String path) throws IOException {
        write("my token", "s3cret");
        String content = "{ a: \"${file:" + path + "}\" }";
        assertThat(read("a.json5", content).getString("a")).isEqualTo("s3cret");
        assertThat(read("a.conf", content).getString("a")).isEqualTo("s3cret");
    }

    @Test
    void neitherAFilesTextNorAnEscapedReferenceIsFilledIn() throws IOException {
        write("prompt", "Say $1 and\n  ${HOME} ${file:prompt}\n");
        assertThat(read("a.json5", "{ a: '${file:prompt}', b: '$${file:prompt}' }")
                        .root()
                        .unwrapped())
                .isEqualTo(Map.of("a", "Say $1 and\n  ${HOME} ${file:prompt}", "b", "${file:prompt}"));
    }

    @Test
    void everyFileThatCannotBeUsedIsNamedWithItsKeyAndLine() throws IOException {
        write("large", "s".repeat(1024 * 1024 + 1));
        Files.write(home.resolve("latin"), new byte[] {'s', (byte) 0xE9});
        Path file = write("a.json5", """
                { a: '${file:absent}',
                  b: ['x', '${file:large}'],
                  c: '${file:latin}',
                  d: '${file:${UNSET}/token}',
                  e: '${file:/}', sound: 1 }""");

        PartialConfig partial = ConfigFile.readPartly(file, Map.of());

        assertThat(partial.config().root().keySet()).containsExactly("sound");
        assertThat(partial.gaps()).allMatch(PartialConfig.Gap::isLack);
        assertThatThrownBy(partial::whole).hasMessage("""
                        ~/a.json5: 1: a needs the file ~/absent, which does not exist.
                        ~/a.json5: 2: b[1] needs the file ~/large, which is larger than 1 MiB.
                        ~/a.json5: 3: c needs the file ~/latin, which is not UTF-8. Save it as UTF-8.
                        ~/a.json5: 4: d needs the environment variable UNSET, which is not set.
                        ~/a.json5: 5: e needs the file /, which is not a regular file.""".replace("~", home.toString()));
    }

    @Test
    void anErrorAboutTheValueDoesNotShowIt() throws IOException {
        write("token", "s3cret");
        Section root = Section.root(read("a.json5", "{ port: '${file:token}' }"));
        assertThatThrownBy(() -> root.integer("port", 0, 9)).hasMessageEndingWith("not what its file holds.");
    }

    @Test
    void whatWentInIsKnownAfterMergesAndDefaults() throws IOException {
        Path token = write("token", "s3cret");
        Path included = write("more.conf", "b = [\"Bearer ${file:token}\"]");
        Config written = read("a.conf", "include \"more.conf\"\na = \"in \"${SECRETS}");
        Config applied = Schema.of(ConfigFactory.parseString("a = null, b = [], c = 1"))
                .apply(ConfigFactory.parseMap(Map.of("c", 2)).withFallback(written));

        assertThat(ConfigFile.sources(applied)).containsExactlyInAnyOrder(home.resolve("a.conf"), included, token);
        assertThat(ConfigFile.sources(read("a.json5", ""))).containsExactly(home.resolve("a.json5"));
    }
}

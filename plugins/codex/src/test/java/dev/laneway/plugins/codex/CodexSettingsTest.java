package dev.laneway.plugins.codex;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigOriginFactory;
import dev.laneway.sdk.SetupException;
import dev.laneway.testkit.PluginConfigs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CodexSettingsTest {
    private Path root;
    private Path gatewayHome;
    private Path state;

    @BeforeEach
    void createState(@TempDir Path directory) throws IOException {
        root = directory.toRealPath();
        gatewayHome = root.resolve("laneway");
        state = Files.createDirectories(gatewayHome.resolve("data/codex"));
    }

    @Test
    void byDefaultAllOfTheGatewaysHomeIsHiddenButTheWorkspace() {
        CodexSettings settings = CodexSettings.from(config(Map.of()), state);
        assertThat(settings.home()).isEqualTo(state.resolve("home")).isEmptyDirectory();
        assertThat(settings.workspace()).isEqualTo(state.resolve("workspace")).isEmptyDirectory();
        assertThat(settings.hidden()).containsExactly(gatewayHome);
    }

    @Test
    void aHomeAndAConfigFileElsewhereAreHiddenToo() throws IOException {
        Path file = Files.createFile(root.resolve("other.json5"));
        Config config = config(Map.of("home", root.resolve("codex").toString()))
                .root()
                .withOrigin(ConfigOriginFactory.newSimple(file.toString()).withLineNumber(3))
                .toConfig();
        assertThat(CodexSettings.from(config, state).hidden())
                .containsExactlyInAnyOrder(gatewayHome, root.resolve("codex"), file);
    }

    @Test
    void aWorkspaceThatHoldsTheGatewaysHomeIsRefusedAlsoThroughALink() throws IOException {
        Path link = Files.createSymbolicLink(state.resolve("link"), root);
        assertThatThrownBy(() -> CodexSettings.from(config(Map.of("workspace", link.toString())), state))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("runtimes.codex.workspace holds");
    }

    @Test
    void aSilenceTimeoutOfZeroIsRefused() {
        assertThatThrownBy(() -> new CodexRuntime(config(Map.of("silenceTimeoutSeconds", 0)), state))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("runtimes.codex.silenceTimeoutSeconds");
    }

    @Test
    void featuresAreReadAsPeopleTypeThemAndAnUnknownOneIsRefused() {
        assertThat(CodexSettings.from(config(Map.of("features", List.of(" Browser-Use"))), state)
                        .features())
                .containsExactly(Feature.BROWSER_USE);
        assertThatThrownBy(() -> CodexSettings.from(config(Map.of("features", List.of("goals"))), state))
                .isInstanceOf(SetupException.class)
                .hasMessageContainingAll("runtimes.codex.features", "goals", "image_generation");
    }

    private static Config config(Map<String, ?> values) {
        return PluginConfigs.of("runtimes.codex", values);
    }
}

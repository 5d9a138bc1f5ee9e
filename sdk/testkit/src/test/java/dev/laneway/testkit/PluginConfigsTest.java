package dev.laneway.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.Config;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PluginConfigsTest {
    private static final String PATH = "runtimes.sample";

    @Test
    void defaultsHoldNoWildcardsAndNoNulls() {
        assertThat(PluginConfigs.of(PATH).root().unwrapped())
                .isEqualTo(Map.of("retries", 2, "servers", Map.of(), "fallbacks", List.of()));
    }

    @Test
    void eachSectionOfAListGetsTheDeclaredDefaults() {
        assertThat(PluginConfigs.of(PATH, "fallbacks = [{ model = small }]").getAnyRef("fallbacks"))
                .isEqualTo(List.of(Map.of("model", "small", "retries", 1)));
    }

    @Test
    void aWildcardFillsInEachNameThatIsPresent() {
        Config config = PluginConfigs.of(PATH, "servers { \"a.b\" { command = run, env.HOME = here }, bare {} }");

        assertThat(config.getObject("servers").unwrapped())
                .isEqualTo(Map.of(
                        "a.b", Map.of("command", "run", "args", List.of(), "env", Map.of("HOME", "here")),
                        "bare", Map.of("args", List.of(), "env", Map.of())));
    }

    @Test
    void aMapNeedsNoQuotingAndOutranksTheDefaults() {
        Config config = PluginConfigs.of(PATH, Map.of("retries", 5, "servers.files.command", "a://b#c"));

        assertThat(config.getInt("retries")).isEqualTo(5);
        assertThat(config.getString("servers.files.command")).isEqualTo("a://b#c");
    }

    @Test
    void aSingleValueCountsAsAListOfOne() {
        assertThat(PluginConfigs.of(PATH, "servers.files.args = one").getStringList("servers.files.args"))
                .containsExactly("one");
    }

    @Test
    void aListMayMixTextsAndSections() {
        assertThat(PluginConfigs.of(PATH, "servers.files.args = [one, { name = two }]")
                        .getAnyRef("servers.files.args"))
                .isEqualTo(List.of("one", Map.of("name", "two")));
    }

    @Test
    void anUndeclaredKeyIsNamed() {
        assertThatThrownBy(() -> PluginConfigs.of(PATH, "servers.files.comand = run"))
                .hasMessage("runtimes.sample.servers.files.comand is not declared in the plugin's reference.conf");
    }
}

package dev.laneway.plugins.llm.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.Config;
import dev.laneway.sdk.SetupException;
import dev.laneway.testkit.PluginConfigs;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    private static final Map<String, String> ENVIRONMENT =
            Map.of("OPENAI_API_KEY", "ambient-openai\n", "ANTHROPIC_API_KEY", "ambient-anthropic");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            provider = openai                                                | ambient-openai
            provider = " Anthropic"                                          | ambient-anthropic
            baseUrl = "https://API.openai.com/"                              | ambient-openai
            apiKey = " given "                                               | given
            baseUrl = "http://127.0.0.1:11434/v1", apiKey = given            | given
            baseUrl = "http://127.0.0.1:11434/v1"                            |
            baseUrl = "http://api.openai.com/v1"                             |
            baseUrl = "https://api.openai.com.example.org/v1"                |
            provider = anthropic, baseUrl = "https://api.openai.com/v1"      |
            """)
    void anAmbientKeyGoesToItsOwnProviderAlone(String written, String key) {
        assertThat(read(written).endpoints().getFirst().key().map(ApiKey::value))
                .isEqualTo(Optional.ofNullable(key));
    }

    @ParameterizedTest
    @CsvSource({
        "openai, http://localhost:11434, http://localhost:11434/v1",
        "openai, http://localhost:11434/v1/, http://localhost:11434/v1",
        "openai, http://localhost:11434/v1/chat/completions, http://localhost:11434/v1",
        "openai, https://example.org/v1beta/openai/, https://example.org/v1beta/openai",
        "openai, https://example.org/openai/v1/responses, https://example.org/openai/v1",
        "ollama, http://localhost:11434/v1/, http://localhost:11434",
        "ollama, https://example.org/llm/api/chat, https://example.org/llm",
        "anthropic, https://example.org/v1/, https://example.org/v1",
        "anthropic, https://example.org/anthropic, https://example.org/anthropic/v1",
        "anthropic, https://example.org/v1/messages, https://example.org/v1"
    })
    void takesAnAddressAsPeopleCopyIt(String provider, String typed, String meant) {
        assertThat(read("provider = " + provider + ", baseUrl = \"" + typed + "\"")
                        .endpoints()
                        .getFirst()
                        .baseUrl())
                .isEqualTo(meant);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            provider = gemini                           | runtimes.llm.provider must be openai, anthropic or ollama
            api = rest                                  | runtimes.llm.api must be responses or chat
            provider = ollama, api = chat               | runtimes.llm.api is for the provider openai alone
            fallbacks = [hush]                          | runtimes.llm.fallbacks[0] must be PROVIDER/NAME
            fallbacks = [{model = a, apikey = hush}]    | runtimes.llm.fallbacks[0].apikey is not a setting
            fallbacks = [{model = a, apiKey = [hush]}]  | runtimes.llm.fallbacks[0] has a value of the wrong type
            fallbacks = [{model = a}, {provider = ollama}] | runtimes.llm.fallbacks[1].model is not set
            model = " "                                 | runtimes.llm.model is not set
            baseUrl = "localhost:11434"                 | runtimes.llm.baseUrl must be
            baseUrl = "https://me:hush@example.org"     | runtimes.llm.baseUrl must be
            baseUrl = "https://example.org/?key=hush"   | runtimes.llm.baseUrl must be
            apiKey = "hush hush"                        | runtimes.llm.apiKey holds a space
            contextTokens = 10                          | runtimes.llm.contextTokens must be
            maxRetries = 1.5                            | runtimes.llm.maxRetries must be
            """)
    void aBadSettingIsNamedWithoutItsSecret(String written, String message) {
        assertThatThrownBy(() -> read(written))
                .isInstanceOf(SetupException.class)
                .hasMessageStartingWith(message)
                .hasMessageNotContaining("hush");
    }

    @Test
    void aMissingKeyNamesItsVariable() {
        Config config = PluginConfigs.of("runtimes.llm", "provider = anthropic, model = m");

        assertThatThrownBy(() -> Settings.from(config, Map.of()))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("set ANTHROPIC_API_KEY");
    }

    @Test
    void settingsPrintNoSecret() {
        Settings settings =
                read("apiKey = hush, mcpServers.\"my.files\" { command = npx, args = [hush], env.TOKEN = hush }");

        assertThat(settings.toString()).contains("my.files").doesNotContain("hush");
    }

    @Test
    void aShortKeyIsHiddenOnlyAsAWholeWord() {
        assertThat(new ApiKey("hush", "test").hideIn("hushed key 'hush'")).isEqualTo("hushed key '***'");
    }

    @ParameterizedTest
    @CsvSource({"none", "EMPTY", "ollama", "lm-studio", "not-needed", "sk-no-key-required"})
    void aPlaceholderIsNoSecret(String word) {
        assertThat(new ApiKey(word, "test").hideIn("it is " + word)).isEqualTo("it is " + word);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            provider = openai                                          | RESPONSES
            api = "openai-completions"                                 | CHAT_COMPLETIONS
            baseUrl = "https://example.org/v1"                         | CHAT_COMPLETIONS
            baseUrl = "https://example.org/v1", api = " Responses"     | RESPONSES
            provider = ollama                                          | OLLAMA_CHAT
            """)
    void openAiItselfIsSpokenToInResponses(String written, Api api) {
        assertThat(read(written).endpoints().getFirst().api()).isEqualTo(api);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "openai/b"                                       | https://example.org/v1       | main
            {model = b}                                      | https://example.org/v1       | main
            {model = b, baseUrl = "https://example.org"}     | https://example.org/v1       | main
            {model = b, apiKey = own}                        | https://example.org/v1       | own
            {model = b, baseUrl = "https://example.com"}     | https://example.com/v1       |
            {model = b, baseUrl = "https://api.openai.com"}  | https://api.openai.com/v1    | ambient-openai
            "anthropic/b"                                    | https://api.anthropic.com/v1 | ambient-anthropic
            "ollama/b"                                       | http://127.0.0.1:11434       |
            """)
    void aFallbackHasTheMainKeyOnlyOnTheMainServer(String written, String baseUrl, String key) {
        Endpoint fallback = read("baseUrl = \"https://example.org\", apiKey = main, fallbacks = [" + written + "]")
                .endpoints()
                .getLast();

        assertThat(fallback.model()).isEqualTo("b");
        assertThat(fallback.baseUrl()).isEqualTo(baseUrl);
        assertThat(fallback.key().map(ApiKey::value)).isEqualTo(Optional.ofNullable(key));
    }

    private static Settings read(String written) {
        return Settings.from(PluginConfigs.of("runtimes.llm", "model = m\n" + written), ENVIRONMENT);
    }
}

package dev.laneway.gateway.terminal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.laneway.sdk.SetupException;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ModelChoiceTest {
    private static final Config WRITTEN = ConfigFactory.parseString("""
            channels.webchat.runtime = codex
            runtimes.llm { model = old, baseUrl = "http://mine.test/v1", apiKey = secret }
            """);

    @Test
    void theNameMayHoldSlashesAndColons() {
        Config config = chosen("openai/hf.co/org/model:Q4", null);

        assertThat(config.getString("runtimes.llm.provider")).isEqualTo("openai");
        assertThat(config.getString("runtimes.llm.model")).isEqualTo("hf.co/org/model:Q4");
        assertThat(config.getString("channels.webchat.runtime")).isEqualTo("llm");
    }

    @ParameterizedTest
    @CsvSource({
        "openai/new,    ,                       http://mine.test/v1,   secret",
        "OpenAI/new,    http://mine.test/,      http://mine.test/,     secret",
        ",              http://other.test/v1,   http://other.test/v1,",
        "openai/new,    http://mine.test:81/v1, http://mine.test:81/v1,",
        "anthropic/new, ,                       ,",
        "anthropic/new, http://mine.test/v1,    http://mine.test/v1,",
    })
    void aKeyAndAnAddressStayWithWhatTheyWereWrittenFor(
            @Nullable String model, @Nullable String baseUrl, @Nullable String address, @Nullable String key) {
        var llm = chosen(model, baseUrl).getObject("runtimes.llm").unwrapped();

        assertThat(llm.get("baseUrl")).isEqualTo(address);
        assertThat(llm.get("apiKey")).isEqualTo(key);
    }

    @Test
    void aKeyForTheProvidersOwnServiceGoesToNoOtherAddress() {
        Config written = ConfigFactory.parseString("runtimes.llm.apiKey = secret");

        Config config =
                ModelChoice.over(written, "openai/m", "http://other.test").withFallback(written);

        assertThat(config.hasPath("runtimes.llm.apiKey")).isFalse();
    }

    @Test
    void aChosenModelHasNeitherTheFallbacksNorTheProtocolOfTheWrittenOne() {
        Config written = ConfigFactory.parseString(
                "runtimes.llm { api = responses, fallbacks = [{ model = b, apiKey = secret }] }");

        Config config = ModelChoice.over(written, "ollama/m", null).withFallback(written);

        assertThat(config.getList("runtimes.llm.fallbacks")).isEmpty();
        assertThat(config.hasPath("runtimes.llm.api")).isFalse();
    }

    @Test
    void withNeitherOptionNothingChanges() {
        assertThat(chosen(null, null)).isEqualTo(WRITTEN);
    }

    @ParameterizedTest
    @ValueSource(strings = {"qwen3", "openai/", "/qwen3", ""})
    void aModelNeedsBothParts(String model) {
        assertThatThrownBy(() -> chosen(model, null))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("PROVIDER/NAME");
    }

    @Test
    void anEmptyAddressDoesNotMeanTheProvidersService() {
        assertThatThrownBy(() -> chosen("openai/m", " ")).hasMessageContaining("--base-url is empty");
    }

    private static Config chosen(@Nullable String model, @Nullable String baseUrl) {
        return ModelChoice.over(WRITTEN, model, baseUrl).withFallback(WRITTEN);
    }
}

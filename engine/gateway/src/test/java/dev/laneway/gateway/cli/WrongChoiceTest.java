package dev.laneway.gateway.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WrongChoiceTest extends CommandFixture {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            plugins new notes --kind chanel | --kind cannot be "chanel". Choose one of: channel, webhook, runtime, drop-strategy,
            usage --by week                 | --by cannot be "week". Choose one of: sender, agent, day.
            """)
    void theChoicesAreListedAsTheyAreTyped(String typed, String words) {
        Result result = run(typed.split(" "));

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).startsWith(words);
    }
}

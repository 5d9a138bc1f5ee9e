package dev.laneway.examples.cards;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.sdk.filter.Filter;
import dev.laneway.sdk.filter.FilterResult;
import dev.laneway.sdk.filter.FilteredMessage;
import dev.laneway.testkit.Callers;
import dev.laneway.testkit.FilterContract;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CardMaskTest extends FilterContract {
    @Override
    protected Filter createFilter() {
        return new CardMask();
    }

    @Override
    protected List<FilteredMessage> specialMessages() {
        return List.of(message("4111 1111 1111 1111"), message("0 ".repeat(50_000)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Pay with 4111111111111111.        | Pay with ••••••••••••1111.
            5555-5555-5555-4444               | ••••-••••-••••-4444
            3782 822463 10005                 | •••• •••••• •0005
            4111 1111 1111 1111 12/29 123     | •••• •••• •••• 1111 12/29 123
            card 7 4111 1111 1111 1111        | card 7 •••• •••• •••• 1111
            ４１１１　１１１１　１１１１　１１１１ | ••••　••••　••••　１１１１
            """)
    void aCardKeepsOnlyItsLastFourDigits(String text, String masked) {
        assertThat(new CardMask().onMessage(message(text))).isEqualTo(FilterResult.pass(message(masked)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"4111 1111 1111 1112", "+44 20 7946 0958", "2026-03-01", "00004111111111111111"})
    void otherNumbersStay(String text) {
        assertThat(new CardMask().onMessage(message(text))).isEqualTo(FilterResult.pass(message(text)));
    }

    private static FilteredMessage message(String text) {
        return new FilteredMessage(Callers.user("user"), text, List.of());
    }
}

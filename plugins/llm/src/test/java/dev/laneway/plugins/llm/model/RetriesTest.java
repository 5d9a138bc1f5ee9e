package dev.laneway.plugins.llm.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.plugins.llm.model.ModelFailure.Kind;
import java.net.http.HttpHeaders;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RetriesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            7                             | PT7S
            0.25                          | PT0.25S
            Thu, 01 Jan 1970 00:00:30 GMT | PT30S
            Wed, 31 Dec 1969 23:00:00 GMT | PT0S
            -1                            | PT0S
            soon                          | PT0S
            """)
    void readsRetryAfter(String header, Duration expected) {
        HttpHeaders headers = HttpHeaders.of(Map.of("retry-after", List.of(header)), (name, value) -> true);

        assertThat(Retries.retryAfter(headers, Instant.EPOCH)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"0, 0, 500", "1, 0, 1000", "2, 0, 2000", "99, 0, 32000", "0, 20, 20000"})
    void backsOffAndNeverComesBackEarlierThanAsked(int retries, int askedSeconds, long leastMillis) {
        ModelFailure failure = new ModelFailure(Kind.TRANSIENT, "busy", "", "", Duration.ofSeconds(askedSeconds));

        assertThat(Retries.waitAfter(failure, retries, 100).toMillis()).isBetween(leastMillis, leastMillis * 5 / 4);
    }

    @Test
    void givesUpAfterTheLastRetry() {
        ModelFailure failure = new ModelFailure(Kind.TRANSIENT, "busy");

        assertThatThrownBy(() -> Retries.waitAfter(failure, 3, 3)).isSameAs(failure);
    }
}

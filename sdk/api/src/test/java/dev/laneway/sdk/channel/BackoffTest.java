package dev.laneway.sdk.channel;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BackoffTest {
    private final Backoff backoff = new Backoff(Duration.ofMillis(250), Duration.ofSeconds(3));

    @Test
    void doublesUpToTheLimit() {
        assertThat(IntStream.rangeClosed(1, 6).mapToObj(backoff::delayAfter).map(Duration::toMillis))
                .containsExactly(250L, 500L, 1000L, 2000L, 3000L, 3000L);
    }

    @Test
    void noCountOverflows() {
        assertThat(backoff.delayAfter(0)).hasMillis(250);
        assertThat(backoff.delayAfter(Integer.MAX_VALUE)).hasSeconds(3);
    }
}

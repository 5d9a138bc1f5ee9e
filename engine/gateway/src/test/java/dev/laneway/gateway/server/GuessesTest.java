package dev.laneway.gateway.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Ticker;
import com.google.common.net.InetAddresses;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GuessesTest {
    private final List<Long> waits = new ArrayList<>();
    private long nanos;
    private final Guesses guesses = new Guesses(
            new Ticker() {
                @Override
                public long read() {
                    return nanos;
                }
            },
            wait -> waits.add(wait.toMillis()));

    private Optional<String> show(String address, boolean right) {
        return guesses.attempt(
                new InetSocketAddress(InetAddresses.forString(address), waits.size()),
                () -> right ? Optional.of("ana") : Optional.empty());
    }

    @Test
    void theWaitGrowsToTwoSecondsAndTheRightTokenStillGetsIn() {
        IntStream.range(0, 14).forEach(i -> show("192.0.2.1", false));

        assertThat(show("192.0.2.1", true)).isPresent();
        assertThat(waits).containsExactly(250L, 500L, 750L, 1000L, 1250L, 1500L, 1750L, 2000L, 2000L, 2000L);
    }

    @Test
    void otherAddressesDoNotWaitAndAQuietMinuteEndsIt() {
        IntStream.range(0, 5).forEach(i -> show("192.0.2.1", false));
        show("192.0.2.2", true);
        nanos += Duration.ofMinutes(1).toNanos();
        show("192.0.2.1", true);

        assertThat(waits).isEmpty();
    }

    @Test
    void anIpv6NetworkCountsAsOneAddress() {
        IntStream.range(0, 6).forEach(i -> show("2001:db8::" + i, false));

        assertThat(waits).hasSize(1);
    }
}

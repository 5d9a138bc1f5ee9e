package dev.laneway.sdk.channel;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class CooldownsTest {
    @Test
    void aPauseOfAnyLengthLastsADayAtMost() {
        Cooldowns cooldowns = new Cooldowns();

        cooldowns.start("long", Duration.ofSeconds(Long.MAX_VALUE));
        cooldowns.start("negative", Duration.ofSeconds(Long.MIN_VALUE));

        assertThat(cooldowns.remaining("long")).isBetween(Duration.ofHours(23), Duration.ofDays(1));
        assertThat(cooldowns.remaining("negative")).isZero();
    }
}

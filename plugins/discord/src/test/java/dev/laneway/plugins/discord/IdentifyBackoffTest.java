package dev.laneway.plugins.discord;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.testkit.FakeChannelState;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class IdentifyBackoffTest {
    private final FakeChannelState state = new FakeChannelState();
    private Instant now = Instant.parse("2026-01-01T00:00:00Z");

    @Test
    void aCrashLoopStaysUnderTheDailyLimit() throws Exception {
        Instant tomorrow = now.plus(Duration.ofDays(1));
        List<Long> waits = new ArrayList<>();
        while (now.isBefore(tomorrow)) {
            Duration wait = afterARestart().remaining();
            waits.add(wait.toSeconds());
            now = now.plus(wait);
            afterARestart().noteIdentify();
        }

        assertThat(waits).startsWith(0L, 5L, 10L, 20L, 40L, 80L, 120L, 120L).hasSizeLessThan(730);
    }

    @Test
    void aSessionThatLastedIsNotHeldAgainstTheNext() throws Exception {
        for (int crash = 0; crash < 6; crash++) {
            afterARestart().noteIdentify();
        }
        now = now.plus(Duration.ofMinutes(10));
        afterARestart().noteIdentify();

        assertThat(afterARestart().remaining()).hasSeconds(5);
    }

    @Test
    void aClockThatWasSetBackDoesNotLockTheBotOut() throws Exception {
        afterARestart().noteIdentify();
        now = now.minus(Duration.ofDays(1));

        assertThat(afterARestart().remaining()).hasSeconds(5);
    }

    private IdentifyBackoff afterARestart() {
        return new IdentifyBackoff(state, "bot", () -> now, Duration.ofSeconds(5));
    }
}

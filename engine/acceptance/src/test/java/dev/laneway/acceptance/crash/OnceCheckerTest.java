package dev.laneway.acceptance.crash;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.acceptance.crash.OnceChecker.Firings;
import dev.laneway.acceptance.crash.OnceChecker.Polling;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** The job is due every 100 ms. Nobody can ask from 200 to 750, when it fires late. */
class OnceCheckerTest {
    @Test
    void aLateFiringAndAFrozenPollAreAllowed() {
        assertThat(check(new Polling("pause", true, 2), 4, 1, 101, 750, 851)).isEmpty();
    }

    @Test
    void twoNodesThatPoll() {
        assertThat(check(new Polling("kill", false, 1), 1, 1))
                .singleElement()
                .asString()
                .startsWith("connected twice");
        assertThat(check(new Polling("pause", true, 4), 1, 1))
                .singleElement()
                .asString()
                .startsWith("connected twice");
    }

    @Test
    void aDueTimeThatTwoNodesFired() {
        assertFinds("fired twice", 3, 1, 60, 101);
    }

    @Test
    void missedFiringsThatEveryNodeMadeUpFor() {
        assertFinds("fired twice", 4, 1, 750, 751, 752);
    }

    @Test
    void aFiringWithoutItsOneAnswer() {
        assertFinds("lost", 1, 1, 101);
        assertFinds("run again", 3, 1, 101);
    }

    private static void assertFinds(String rule, int answers, int... fired) {
        assertThat(check(new Polling("kill", false, 0), answers, fired))
                .singleElement()
                .asString()
                .startsWith(rule);
    }

    private static List<String> check(Polling polling, int answers, int... fired) {
        return OnceChecker.check(
                List.of(polling),
                new Firings(
                        Duration.ofMillis(100),
                        new TreeSet<>(List.of(0L, 100L, 200L, 850L, 950L)),
                        Arrays.stream(fired).asLongStream().boxed().toList(),
                        answers));
    }
}

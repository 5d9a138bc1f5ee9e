package dev.laneway.core.internal.background;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScheduleTest {
    private static List<String> firings(String expression, String from, int count) {
        Schedule schedule = new Schedule.Calendar(expression, ZoneId.of("America/New_York"));
        return Stream.iterate(Instant.parse(from), at -> schedule.after(at).orElseThrow())
                .skip(1)
                .limit(count)
                .map(Instant::toString)
                .toList();
    }

    @Test
    void aTimeThatSpringSkipsFiresOnceAnHourLater() {
        assertThat(firings("30 2 * * *", "2030-03-09T00:00:00Z", 3))
                .containsExactly("2030-03-09T07:30:00Z", "2030-03-10T07:30:00Z", "2030-03-11T06:30:00Z");
    }

    @Test
    void eachOfSeveralTimesThatSpringSkipsFires() {
        assertThat(firings("0,30 2 * * *", "2030-03-10T00:00:00Z", 3))
                .containsExactly("2030-03-10T07:00:00Z", "2030-03-10T07:30:00Z", "2030-03-11T06:00:00Z");
    }

    @Test
    void aTimeThatAutumnRepeatsFiresOnce() {
        assertThat(firings("30 1 * * *", "2030-11-03T00:00:00Z", 2))
                .containsExactly("2030-11-03T05:30:00Z", "2030-11-04T06:30:00Z");
        assertThat(firings("30 1 * * *", "2030-11-03T06:10:00Z", 1)).containsExactly("2030-11-04T06:30:00Z");
    }

    @ParameterizedTest
    @ValueSource(strings = {"2030-03-10T04:00:00Z", "2030-11-03T03:00:00Z"})
    void aJobForEveryHourKeepsItsPaceThroughBothChanges(String from) {
        assertThat(firings("*/30 * * * *", from, 12))
                .isEqualTo(IntStream.rangeClosed(1, 12)
                        .mapToObj(i -> Instant.parse(from)
                                .plus(Duration.ofMinutes(30L * i))
                                .toString())
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"0 9 * * MON-FRI", " 0  9 * *\tmon-fri ", "0 9 * * 1-5"})
    void weekdaysAreReadAsPeopleTypeThem(String expression) {
        assertThat(firings(expression, "2030-01-04T00:00:00.500Z", 2))
                .containsExactly("2030-01-04T14:00:00Z", "2030-01-07T14:00:00Z");
    }
}

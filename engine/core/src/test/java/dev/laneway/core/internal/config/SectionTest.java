package dev.laneway.core.internal.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.core.config.ConfigFile;
import dev.laneway.core.config.Section;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SectionTest {
    private enum Mode {
        STEER,
        COLLECT
    }

    private static Section queue(String members) {
        return Section.root(ConfigFile.parse("{\nqueue: {\n" + members + "} }", "my.json5"))
                .section("queue");
    }

    @Test
    void readsValuesAsPeopleWriteThem() {
        Section queue = queue("mode: 'Collect', cap: '25', wait: '0.5S', on: 'true', ids: [1, 'b'], id: 7, no: null");
        assertThat(queue.choice("mode", Mode.class)).contains(Mode.COLLECT);
        assertThat(queue.integer("cap", 1, 100)).hasValue(25);
        assertThat(queue.duration("wait", Duration.ZERO, Duration.ofDays(7))).contains(Duration.ofMillis(500));
        assertThat(queue.flag("on")).contains(true);
        assertThat(queue.texts("ids")).containsExactly("1", "b");
        assertThat(queue.texts("id")).containsExactly("7");
        assertThat(queue.keys()).containsExactly("cap", "id", "ids", "mode", "on", "wait");
        assertThat(queue.section("absent").text("a")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"2.9", "0", "101", "1e400", "'1e999999999'", "'many'", "true", "[1]"})
    void anIntegerMustBeWholeAndInRange(String value) {
        assertThatThrownBy(() -> queue("cap: " + value).integer("cap", 1, 100))
                .hasMessageStartingWith("my.json5: 3: queue.cap must be a whole number from 1 up to 100, not ");
    }

    @Test
    void aWrongChoiceGetsTheNearest() {
        assertThatThrownBy(() -> queue("mode: 'colect'").choice("mode", Mode.class))
                .hasMessage(
                        "my.json5: 3: queue.mode must be one of steer, collect, not \"colect\". Did you mean collect?");
    }

    @Test
    void aVariablesValueIsNeverShown() {
        assertThatThrownBy(() -> queue("cap: '${PATH}'").integer("cap", 1, 100))
                .hasMessageEndingWith("not what its variable holds.");
    }

    @Test
    void anElementIsNamedByItsIndex() {
        assertThat(queue("jobs: [{}, {}]").sections("jobs").get(1).invalid("name", "is missing."))
                .hasMessage("my.json5: 3: queue.jobs[1].name is missing.");
    }

    @ParameterizedTest
    @CsvSource({"0,0ms", "500,500ms", "1500 MS,1.5s", ".5m,30s", "120s,2m", "1.5h,90m", "24H,1d", "61001,61.001s"})
    void durationsAreReadAndWritten(String typed, String written) {
        assertThat(Durations.parse(typed).map(Durations::format)).contains(written);
        assertThat(Durations.parse(written)).isEqualTo(Durations.parse(typed));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "s", "-1s", "1w", "1h30m", "1,5s", "1e3", "999999999d"})
    void otherDurationsAreRefused(String typed) {
        assertThat(Durations.parse(typed)).isEmpty();
    }
}

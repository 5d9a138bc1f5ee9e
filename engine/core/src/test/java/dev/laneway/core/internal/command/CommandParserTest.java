package dev.laneway.core.internal.command;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.message.Limits;
import dev.laneway.core.message.Mode;
import dev.laneway.core.message.QueueOverride;
import java.time.Duration;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandParserTest {
    private static final QueueOverride EVERYTHING = new QueueOverride(Mode.COLLECT, Duration.ofMillis(500), 25, "old");

    private static Command parse(String text) {
        return CommandParser.parse(text, false);
    }

    @ParameterizedTest
    @CsvSource({
        "/queue, SHOW_SETTINGS",
        "/queue default, RESET_SETTINGS",
        "/Queue RESET, RESET_SETTINGS",
        "/queue list, LIST",
        "/stop, STOP",
        "/stop it now, STOP",
        "/status@my_bot, STATUS",
        "'  /NEW  ', NEW",
        "/help, HELP"
    })
    void commandsWithoutArguments(String text, Command.Bare command) {
        assertThat(parse(text)).isEqualTo(command);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/queue collect debounce:0.5s cap:25 drop:old",
                "/QUEUE@my_bot   COLLECT  Cap=25 drop=old DEBOUNCE=500",
                "/queue drop:old cap:25 debounce:500ms collect",
                "/queue: collect, debounce: 0.5s, cap = 25, drop:old\r\n",
                "/queue collect debounce:0.5 s cap:25 drop:old",
                "/queue collect cap:25 drop:old debounce: 500 ms",
                "\uFEFF/queue\u00A0collect\ndebounce:.5S\tcap:25 drop:old\u200B"
            })
    void settingsAsPeopleTypeThem(String text) {
        assertThat(parse(text)).isEqualTo(new Command.Configure(EVERYTHING, false));
    }

    @ParameterizedTest
    @CsvSource({"0, 0", "250, 250", "250ms, 250", "1.5s, 1500", "2m, 120000", "0.5h, 1800000", "7d, 604800000"})
    void durationsWorkWithoutAMode(String typed, long millis) {
        assertThat(parse("/queue debounce:" + typed))
                .isEqualTo(
                        new Command.Configure(new QueueOverride(null, Duration.ofMillis(millis), null, null), false));
    }

    @Test
    void aCapBelowOneIsIgnoredAndSaidToBe() {
        assertThat(parse("/queue steer cap:0")).isEqualTo(new Command.Configure(QueueOverride.of(Mode.STEER), true));
        assertThat(parse("/queue cap:-3")).isEqualTo(new Command.Configure(QueueOverride.NONE, true));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Hello,\n  World ",
                "steer the boat",
                "https://example.org",
                "note:this",
                "cap the bottle",
                "m is a letter",
                "drop it"
            })
    void textAfterSettingsIsAMessageWithThemStripped(String text) {
        assertThat(parse("/queue collect cap:25 drop:old debounce:500 " + text))
                .isEqualTo(new Command.Prompt(text, EVERYTHING, true, false));
    }

    @Test
    void steerAndFollowupSetTheModeOfOneMessage() {
        assertThat(parse("/steer /stop"))
                .isEqualTo(new Command.Prompt("/stop", QueueOverride.of(Mode.STEER), false, false));
        assertThat(parse("/FollowUp@bot  a  b"))
                .isEqualTo(new Command.Prompt("a  b", QueueOverride.of(Mode.FOLLOWUP), false, false));
    }

    @Test
    void filesMakeAMessageOfACommandWithoutText() {
        assertThat(CommandParser.parse("/steer", true)).isInstanceOf(Command.Prompt.class);
        assertThat(CommandParser.parse("/queue collect", true)).isInstanceOf(Command.Prompt.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/queue cancel 12", "/queue CANCEL #12 "})
    void cancelTakesAnId(String text) {
        assertThat(parse(text)).isEqualTo(new Command.CancelOne(12));
    }

    @ParameterizedTest
    @ValueSource(strings = {"please /stop", "/stopwatch", "/status/all", "/etc/hosts", "//stop", "/", "", "/unknown x"})
    void anythingElseIsTextForTheAgent(String text) {
        assertThat(parse(text)).isEqualTo(Command.Prompt.plain(text));
    }

    @ParameterizedTest
    @CsvSource({
        "/queue colect, `colect` is not a mode",
        "/queue colect hello, `colect` is not a mode",
        "/queue cap:5 colect, `colect` is not a mode",
        "/queue collect debouce:2s, `debouce` is not an option",
        "/queue collect debounce:soon hi, `soon` is not a duration",
        "/queue debounce:8d, `8d` is not a duration",
        "/queue debounce:-1, `-1` is not a duration",
        "/queue cap:1001, `1001` is not a cap",
        "/queue cap:2.5, `2.5` is not a cap",
        "/queue cap:99999999999999999999, is not a cap",
        "/queue collect cap 25, `cap` needs a colon",
        "/queue collect debounce 2s cap 5, `debounce` needs a colon",
        "/queue reset now, takes nothing after it",
        "/queue cancel, needs one id",
        "/queue cancel 1 2, needs one id",
        "/steer, needs a message",
        "/new topic, takes no text"
    })
    void badInputIsNamedAndStartsNothing(String text, String problem) {
        assertThat(parse(text))
                .isInstanceOfSatisfying(
                        Command.Invalid.class,
                        invalid -> assertThat(invalid.reply()).contains(problem));
    }

    /** Quadratic work on any of these would take far longer than a test may. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "''|' '",
                "/queue@|a",
                "/queue|' '",
                "'/queue '|a",
                "'/queue '|'cap:5 '",
                "/queue cap|' '",
                "/queue debounce:|9",
                "/queue debounce:9|' '",
                "'/queue collect ab'|:",
                "/queue cancel 1|' '",
                "/queue mode:|-",
                "'/queue collect cap'|' '"
            })
    void aMebibyteIsReadAndGetsAShortReply(String start, String filler) {
        String text = start + filler.repeat(Limits.TEXT_BYTES / filler.length()) + "x";
        checkAnyResult(text, parse(text));
    }

    @Property(seed = "1", tries = 5000)
    void anyInputGivesAResultWithinTheLimits(@ForAll("nearCommands") String text, @ForAll boolean hasFiles) {
        checkAnyResult(text, CommandParser.parse(text, hasFiles));
    }

    private static void checkAnyResult(String text, Command command) {
        switch (command) {
            case Command.Prompt prompt -> {
                assertThat(text.endsWith(prompt.text()))
                        .as("a message loses only its head")
                        .isTrue();
                checkLimits(prompt.inline());
            }
            case Command.Configure configure -> checkLimits(configure.settings());
            case Command.Invalid(String reply) ->
                assertThat(reply).hasSizeLessThan(500).doesNotContain("\n");
            case Command.Answer answer -> assertThat(text).containsPattern("(?i)/(approve|deny|choose)");
            case Command.OfPlugin plugins -> throw new AssertionError("No plugin provides " + plugins);
            case Command.Done done -> throw new AssertionError("Parsing runs nothing");
            case Command.CancelOne(long number) -> assertThat(text).contains(Long.toString(number));
            case Command.Bare bare -> assertThat(text).contains("/");
        }
    }

    private static void checkLimits(QueueOverride settings) {
        assertThat(requireNonNullElse(settings.cap(), 1)).isBetween(1, Limits.CAP);
        assertThat(requireNonNullElse(settings.debounce(), Duration.ZERO)).isBetween(Duration.ZERO, Limits.DEBOUNCE);
    }

    @Provide
    Arbitrary<String> nearCommands() {
        Arbitrary<String> pieces = Arbitraries.frequencyOf(
                Tuple.of(
                        9,
                        Arbitraries.of(
                                " ",
                                " ",
                                " ",
                                "\n",
                                "\u00A0",
                                ",",
                                ":",
                                "=",
                                "-",
                                ".",
                                "`",
                                "collect",
                                "cancel",
                                "list",
                                "cap:",
                                "cap",
                                "drop=",
                                "debounce:",
                                "mode:",
                                "0",
                                "7",
                                "1000",
                                "99999999999",
                                "s",
                                "d")),
                Tuple.of(1, Arbitraries.strings().ofMaxLength(3)));
        return Arbitraries.of("/queue ", "/queue ", "/queue", "/steer", "/new", "")
                .flatMap(start -> pieces.list().ofMaxSize(10).map(rest -> start + String.join("", rest)));
    }
}

package dev.laneway.gateway.init;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.Config;
import dev.laneway.core.config.ConfigFile;
import dev.laneway.gateway.home.Home;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

class InitCommandTest {
    @TempDir
    Path directory;

    private final StringWriter screen = new StringWriter();
    private final List<String> unseen = new ArrayList<>();

    private Path file() {
        return directory.resolve("home/laneway.json5");
    }

    /** With no answers there is no terminal. */
    private void init(String options, String... answers) {
        InitCommand command = new InitCommand();
        PrintWriter out = new PrintWriter(screen, true);
        new CommandLine(command)
                .setOut(out)
                .setErr(out)
                .parseArgs(options.isEmpty() ? new String[0] : options.split(" "));
        Deque<String> typed = new ArrayDeque<>(List.of(answers));
        Interview.Person person = new Interview.Person() {
            @Override
            public void tell(String text) {
                out.println(text);
            }

            @Override
            public String ask(String prompt, boolean isSecret) {
                if (isSecret) {
                    unseen.add(typed.peek());
                }
                return typed.poll();
            }
        };
        command.runOn(
                new Home(directory.resolve("home"), null),
                () -> Optional.of(person).filter(unused -> answers.length > 0));
    }

    @Test
    void answersAsPeopleTypeThemMakeAPrivateFileAndSecretsAreNeverShown() throws IOException {
        init("", "claude", " Anthropic ", "", "'model-1'", "s3cret${X}", "1.", "s3cret", "12:s3cret ", "@ana", "4711");

        Config written = ConfigFile.read(file(), Map.of());
        assertThat(written.getObject("runtimes.llm").unwrapped())
                .isEqualTo(Map.of("provider", "anthropic", "model", "model-1", "apiKey", "s3cret${X}"));
        assertThat(written.getObject("channels.telegram").unwrapped())
                .isEqualTo(Map.of("botToken", "12:s3cret", "admins", List.of("4711"), "allowFrom", List.of()));
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file())))
                .isEqualTo("rw-------");
        assertThat(unseen).containsExactly("s3cret${X}", "s3cret", "12:s3cret ");
        assertThat(screen.toString()).doesNotContain("s3cret").containsPattern("ok +jdk");
    }

    @Test
    void optionsNameSecretsAndGiveNoProvidersKeyToAnotherServer() throws IOException {
        Path token = Files.writeString(directory.resolve("token"), "a.b.c\n");
        init("--model openai/a/b --base-url http://127.0.0.1:9/v1 --channel Discord --allow 1,2 --bot-token-file "
                + token);

        Config written = ConfigFile.read(file(), Map.of());
        assertThat(written.getObject("runtimes.llm").unwrapped())
                .isEqualTo(Map.of("provider", "openai", "model", "a/b", "baseUrl", "http://127.0.0.1:9/v1"));
        assertThat(written.getString("channels.discord.botToken")).isEqualTo("a.b.c");
        assertThat(written.getStringList("channels.discord.allowFrom")).containsExactly("1", "2");
        assertThat(file()).content().doesNotContain("a.b.c");
    }

    @ParameterizedTest
    @ValueSource(strings = {"laneway.json5", "laneway.conf"})
    void aConfigurationIsNeverOverwritten(String name) throws IOException {
        Path existing = Files.writeString(
                Files.createDirectory(directory.resolve("home")).resolve(name), "mine");

        assertThatThrownBy(() -> init("--model demo")).hasMessageStartingWith(existing + " exists already");
        assertThat(existing).hasContent("mine");
        assertThat(directory.resolve("home").toFile().list()).containsExactly(name);
    }

    @Test
    void slackIsAskedForBothOfItsTokens() {
        init("", "demo", "slack", "xapp-1", "xoxb-1", "xapp-1", "@ana", "U024BE7LH");

        assertThat(ConfigFile.read(file(), Map.of()).getObject("channels.slack").unwrapped())
                .isEqualTo(Map.of(
                        "botToken",
                        "xoxb-1",
                        "appToken",
                        "xapp-1",
                        "admins",
                        List.of("U024BE7LH"),
                        "allowFrom",
                        List.of()));
    }

    @Test
    void signalNeedsItsNumberAndSomebodyToAnswer() {
        init("", "demo", "signal", "555", "+15555550100", "", "+15555550101");

        assertThat(ConfigFile.read(file(), Map.of())
                        .getObject("channels.signal")
                        .unwrapped())
                .isEqualTo(
                        Map.of("account", "+15555550100", "admins", List.of("+15555550101"), "allowFrom", List.of()));
    }

    @ParameterizedTest
    @CsvSource({"'', demo imessage Ana@Example.org", "--channel imessage --admin Ana@Example.org, demo"})
    void anAddressIsWrittenInLowerCaseAsIMessageGivesIt(String options, String answers) {
        init(options, answers.split(" "));

        assertThat(ConfigFile.read(file(), Map.of()).getStringList("channels.imessage.admins"))
                .containsExactly("ana@example.org");
    }

    @Test
    void questionsThatAreBrokenOffWriteNothing() {
        assertThatThrownBy(() -> init("", "ollama", "")).hasMessageContaining("nothing was written");
        assertThat(directory).isEmptyDirectory();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --channel none                                   | no terminal
            --model gpt                                      | --model takes
            --model groq/x                                   | --base-url
            --model openai/x --base-url http://a:s3cret@b/v1 | --base-url takes
            --model openai/x --api-key-env sk-s3cret         | not its value
            --model demo --channel whatsapp                  | docs/channels/whatsapp.md
            --model demo --channel slack --allow ana         | member ids
            --model demo --channel imessage                  | Nobody can pair
            --model demo --channel signal --admin +15555550101 | --account
            --model demo --channel discord --app-token-env A | no such token
            --model demo --channel telegram --allow *        | numeric
            --model demo --admin 1                           | need a --channel
            """)
    void aWrongOptionIsNamedAndWritesNothing(String options, String expected) {
        assertThatThrownBy(() -> init(options))
                .isInstanceOf(CommandLine.ParameterException.class)
                .hasMessageContaining(expected)
                .hasMessageNotContaining("s3cret");
        assertThat(directory).isEmptyDirectory();
    }
}

package dev.laneway.gateway.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.gateway.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;
import tools.jackson.databind.JsonNode;

class InspectionCommandsTest extends CommandFixture {
    @Test
    void explainNamesEachLayerWhileAGatewayRuns() throws IOException {
        configure("{ messages: { queue: { byChannel: { irc: 'collect' } } } }");
        serve(home.engine()).send("agent:main:work", "/queue cap:7");
        for (String session : List.of("work", "agent:main:work")) {
            JsonNode settings = run("explain", "--channel", "irc", "--session", session, "--json")
                    .json();
            assertThat(settings.propertyNames()).containsExactly("mode", "debounceMs", "cap", "drop", "agent");
            assertThat(settings.path("mode").toString())
                    .isEqualTo("{\"value\":\"collect\",\"source\":\"messages.queue.byChannel.irc\"}");
            assertThat(settings.at("/cap/value").intValue()).isEqualTo(7);
            assertThat(settings.at("/debounceMs/value").intValue()).isEqualTo(500);
        }
    }

    @Test
    void aWrongKeyIsOneLineOnStandardError() throws IOException {
        configure("{ messages: { queue: { mdoe: 'collect' } } }");
        Result result = run("explain");
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).hasLineCount(1).contains("laneway.json5", "mdoe", "mode");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--config FILE plugins list", "plugins --config FILE list", "plugins list --config FILE"})
    void theConfigOptionCountsAtAnyPlace(String typed) {
        String missing = directory.resolve("missing.json5").toString();
        StringWriter err = new StringWriter();
        String[] arguments = Stream.of(typed.split(" "))
                .map(word -> word.replace("FILE", missing))
                .toArray(String[]::new);
        assertThat(Main.commandLine().setErr(new PrintWriter(err, true)).execute(arguments))
                .isEqualTo(1);
        assertThat(err.toString()).startsWith(missing).contains("does not exist");
    }

    @Test
    void everyCommandHasTheCommonOptions() {
        assertThat(withDescendants(Main.commandLine())
                        .filter(command -> !command.getCommandSpec().helpCommand()))
                .allSatisfy(command -> assertThat(command.getCommandSpec().optionsMap())
                        .as(command.getCommandName())
                        .containsKeys("--config", "--verbose", "--help"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"inbox", "outbox"})
    void theHelpOfASharedOptionNamesItsOwnGroup(String group) {
        Map<String, CommandLine> commands =
                Main.commandLine().getSubcommands().get(group).getSubcommands();

        assertThat(commands.get("retry").getUsageMessage()).contains("As " + group + " list shows it.", "--all");
        assertThat(commands.get("list").getUsageMessage()).contains("At most this many (100).");
    }

    private static Stream<CommandLine> withDescendants(CommandLine command) {
        return Stream.concat(
                Stream.of(command),
                command.getSubcommands().values().stream().flatMap(InspectionCommandsTest::withDescendants));
    }

    @Test
    void pluginsAreListedAndCheckedWithTheirFaults() throws IOException {
        Path broken = Files.writeString(home.pluginDirectory().resolve("broken.jar"), "half");
        assertThat(run("plugins", "list").out())
                .containsPattern("demo +1.2.3 +scripted.jar +runtime demo")
                .containsPattern("broken.jar .*not a jar");
        assertThat(run("plugins", "check", pluginJar.toString()))
                .isEqualTo(new Result(0, "demo 1.2.3 loads, and provides: runtime demo\n", ""));
        assertThat(run("plugins", "check", broken.toString()))
                .matches(result -> result.status() == 1 && result.err().contains("not a jar"));
    }

    @Test
    void doctorPassesASoundHomeWithAndWithoutAGateway() {
        assertThat(run("doctor").status()).isZero();
        serve(home.engine());
        assertThat(run("doctor").out()).contains("is sound", "running gateway").doesNotContain("FAIL");
        Result full = run("doctor", "--full");
        assertThat(full.out()).contains("is sound").doesNotContain("Reading");
        assertThat(full.err()).contains("Reading the store: ");
    }

    @Test
    void explainTakesTheChannelFromTheSessionsKey() throws IOException {
        configure("{ messages: { queue: { byChannel: { irc: 'collect' } } } }");
        assertThat(run("explain", "--session", "agent:main:irc:default:direct:ana")
                        .out())
                .contains("byChannel.irc");
        assertThat(run("explain", "--session", "irc").out()).contains("steer").doesNotContain("byChannel.irc");
    }

    @Test
    void anUnsetVariableStopsOnlyWhatNeedsIt() throws IOException {
        configure("{ gateway: { port: '${LANEWAY_UNSET_A}', auth: { token: '${LANEWAY_UNSET_B}' } } }");
        assertThat(run("explain").status()).isZero();
        assertThat(run("plugins", "list").out()).contains("runtime demo");
        assertThat(run("doctor").out())
                .containsPattern("FAIL +config .*: 1: gateway.auth.token .*LANEWAY_UNSET_B")
                .containsPattern("FAIL +config .*: 1: gateway.port .*LANEWAY_UNSET_A")
                .containsPattern("ok +plugins");

        configure("{ messages: { queue: { mode: '${LANEWAY_UNSET_A}' } } }");
        assertThat(run("explain").err()).contains("messages.queue.mode", "LANEWAY_UNSET_A");
    }

    @Test
    void anOptionalVariableOfHoconStaysUnset() throws IOException {
        Files.writeString(home.directory().resolve("laneway.conf"), """
                gateway.auth.token = ${LANEWAY_UNSET_A}
                messages.queue.cap = 7
                messages.queue.cap = ${?LANEWAY_UNSET_B}
                """);
        assertThat(run("explain", "--json").json().at("/cap/value").intValue()).isEqualTo(7);
    }

    @Test
    void doctorNamesEveryFaultAtOnce() throws IOException {
        configure("{ runtimes: { demo: { command: '/no/such/agent' } } }");
        Files.writeString(home.storeFile(), "not a database ".repeat(100));
        Files.writeString(home.pluginDirectory().resolve("broken.jar"), "half");
        Result result = run("doctor");
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.out())
                .containsPattern("FAIL +store .* is damaged")
                .containsPattern("FAIL +plugins .*broken.jar")
                .containsPattern("FAIL +program +runtimes.demo.command.*/no/such/agent");
    }
}

package dev.laneway.core.internal.plugin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.typesafe.config.ConfigFactory;
import dev.laneway.core.Laneway;
import dev.laneway.core.admission.Admitted;
import dev.laneway.core.api.Kind;
import dev.laneway.core.api.PluginInfo;
import dev.laneway.core.scenario.RecordedLog;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.SteerableRuntime;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Filters, tools, commands and listeners in real jars, and what an author is told of a jar's faults. */
class ExtensionJarsTest {
    @TempDir
    Path home;

    private static TestJar tool(String id, String description, String schema) {
        return new TestJar(id)
                .service(Kind.TOOL, "p.Look")
                .file("description", description)
                .file("schema", schema)
                .code("""
                class Look implements Tool {
                    String read(String name) { return new Scanner(Look.class.getResourceAsStream(name)).nextLine(); }
                    public String description() { return read("/description"); }
                    public String inputSchema() { return read("/schema"); }
                    public ToolResult call(ToolCall call) { return ToolResult.of(description()); }
                }
                """);
    }

    private static TestJar command(String id, String help) {
        return new TestJar(id).service(Kind.COMMAND, "p.Say").file("help", help).code("""
                class Say implements Command {
                    public String help() { return new Scanner(Say.class.getResourceAsStream("/help")).useDelimiter("#").next(); }
                    public String run(Caller caller, String arguments) { return help(); }
                }
                """);
    }

    /** One class of all four kinds, which says its configured greeting and its version wherever it can. */
    private static TestJar everything(String version) {
        TestJar jar = new TestJar("all")
                .header("Plugin-Version", version)
                .file("version", version)
                .file("reference.conf", "plugins.all.greeting = hello")
                .code("""
                class All implements Filter, Tool, Command, Listener {
                    final String word;
                    final Path state;
                    @Inject All(@PluginConfig Config config, @StateDirectory Path state) {
                        word = config.getString("greeting") + new Scanner(All.class.getResourceAsStream("/version")).next();
                        this.state = state;
                    }
                    public FilterResult onMessage(FilteredMessage message) { return FilterResult.pass(message.withText(word)); }
                    public String description() { return word; }
                    public ToolResult call(ToolCall call) { return ToolResult.of(word); }
                    public String help() { return word; }
                    public boolean isForAdmins() { return false; }
                    public String run(Caller caller, String arguments) { return word; }
                    public void onEvent(Event event) throws Exception { Files.writeString(state.resolve("heard-" + word), ""); }
                    public void close() { state.resolve("closed-" + word + "-" + UUID.randomUUID()).toFile().mkdir(); }
                }
                """);
        Stream.of(Kind.FILTER, Kind.TOOL, Kind.COMMAND, Kind.LISTENER).forEach(kind -> jar.service(kind, "p.All"));
        return jar;
    }

    private static ConditionFactory soon() {
        return await().atMost(Duration.ofSeconds(60)).pollInterval(Duration.ofMillis(20));
    }

    static Stream<Arguments> faults() {
        String object = "{\"type\":\"object\"}";
        return Stream.of(
                arguments("tool look failed to start: its description is blank", tool("look", " ", object)),
                arguments(
                        "its input schema is no JSON object (TOOL-1): Unexpected character",
                        tool("look", "Looks.", "{type}")),
                arguments("does not say \"type\": \"object\"", tool("look", "Looks.", "{\"type\":\"array\"}")),
                arguments("may hold only letters, digits, dashes and underscores", tool("com.look", "Looks.", object)),
                arguments("must be 2 to 32 small letters", command("say-it", "Says it")),
                arguments("/approve is one of the engine's commands", command("approve", "Says it")),
                arguments("one line of 1 to 100 characters", command("say", "Says\nit")),
                arguments("one line of 1 to 100 characters", command("say", "x".repeat(101))),
                arguments(
                        "p.Say is not a concrete class that implements " + SteerableRuntime.class.getName(),
                        command("say", "Says it")
                                .file(ServiceFileFinder.serviceFile(SteerableRuntime.class), "p.Say")));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("faults")
    void theCheckNamesAFault(String problem, TestJar jar) throws IOException {
        assertThat(PluginCheck.of(jar.writeTo(home.resolve("a.jar"))).problem())
                .get()
                .asString()
                .contains(problem);
    }

    @Test
    void allFourAreConfiguredReplacedAndClosedWhileTheEngineRuns() throws IOException {
        Path jar = everything("1").writeTo(home.resolve("plugins/all.jar"));
        Path state = home.resolve("state/all");
        assertThat(PluginCheck.of(jar).provides()).hasToString("[filter all, tool all, command all, listener all]");
        try (Laneway laneway = Laneway.builder()
                .config("{ messages: { filters: ['all'] }, plugins: { all: { greeting: 'v' } } }")
                .runtime(turn -> RunResult.answer(turn.messages().getFirst().text()
                        + turn.tools().getFirst().call("{}").text()))
                .watchedPluginDirectory(jar.getParent())
                .pluginDataDirectory(state.getParent())
                .start()) {
            assertThat(laneway.ask("s", "hi").join().text()).isEqualTo("v1v1");
            assertThat(laneway.ask("s", "/all").join().text()).isEqualTo("v1");
            soon().until(() -> Files.exists(state.resolve("heard-v1")));

            everything("2").writeTo(jar);
            soon().until(() -> laneway.ask("s", "hi").join().text(), "v2v2"::equals);
            assertThat(laneway.ask("s", "/help").join().text()).endsWith("`/all`: v2");
            soon().until(() -> Files.exists(state.resolve("heard-v2")));

            Files.delete(jar);
            soon().until(() -> laneway.send("s", "hi") instanceof Admitted.Refused);
            soon().untilAsserted(() -> assertThat(state.toFile().list())
                    .filteredOn(name -> name.startsWith("closed-v2"))
                    .hasSize(4));
        }
    }

    @Test
    void aClassIsFoundOnceUnderAnyInterfaceThatItImplements() throws IOException {
        TestJar jar = new TestJar("steered")
                .file(ServiceFileFinder.serviceFile(SteerableRuntime.class), "p.Agent")
                .code("""
                class Agent implements SteerableRuntime {
                    public RunResult run(Turn turn, SteeringInbox inbox) { return RunResult.done(); }
                }
                """);
        for (String name : List.of("alone.jar", "twice.jar")) {
            Path file = jar.writeTo(home.resolve(name));
            assertThat(PluginCheck.of(file).provides()).hasToString("[runtime steered]");
            try (URLClassLoader loader = new URLClassLoader(
                            new URL[] {file.toUri().toURL()}, getClass().getClassLoader());
                    PluginHost host = PluginHost.builder().classLoader(loader).load(ConfigFactory.empty())) {
                assertThat(host.plugins())
                        .singleElement()
                        .extracting(PluginInfo::provides)
                        .hasToString("[runtime steered]");
            }
            jar.service(Kind.RUNTIME, "p.Agent");
        }
    }

    @Test
    void everyCapabilityOfTheSdkIsLookedFor() {
        JavaClasses sdk = new ClassFileImporter().importPackages("dev.laneway.sdk");
        for (Kind kind : Kind.values()) {
            assertThat(Services.of(kind))
                    .containsAll(sdk.stream()
                            .filter(type -> type.isAssignableTo(kind.type())
                                    && type.getModifiers().contains(JavaModifier.ABSTRACT))
                            .<Class<?>>map(JavaClass::reflect)
                            .toList());
        }
    }

    @Test
    void aThreadThatOutlivesItsPluginIsNamed() throws Exception {
        Path jar = TestJar.runtime("leaky", """
                static void idle() { while (!Thread.interrupted()) { java.util.concurrent.locks.LockSupport.park(); } }
                """, "Thread.ofPlatform().daemon().name(\"forgotten\").start(Agent::idle)")
                .writeTo(home.resolve("plugins/leaky.jar"));
        RecordedLog log = new RecordedLog();
        try (PluginHost host = PluginHost.builder().quiet(Duration.ofMillis(20)).load(ConfigFactory.empty())) {
            host.watch(jar.getParent());
            host.activate(Set.of("leaky"), false);
            Thread forgotten = (Thread) TestJar.ask(host, "leaky");
            Files.delete(jar);
            soon().until(() -> !log.containing("has left threads running").isEmpty());
            forgotten.interrupt();
            assertThat(log.containing("has left threads running"))
                    .singleElement()
                    .asString()
                    .contains("WARN The plugin leaky 1.0", ": \"forgotten\".");
        } finally {
            log.close();
        }
    }
}

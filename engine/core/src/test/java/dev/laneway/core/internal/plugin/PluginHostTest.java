package dev.laneway.core.internal.plugin;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.Config;
import dev.laneway.core.api.Kind;
import dev.laneway.core.config.ConfigFile;
import dev.laneway.core.internal.plugin.Extensions.DebounceDefault;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.runtime.AgentRuntime;
import dev.laneway.sdk.runtime.RunResult;
import jakarta.inject.Inject;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.pf4j.PluginState;
import org.slf4j.Logger;

class PluginHostTest {
    private static final String BLOCK = "new java.util.concurrent.Semaphore(0).acquireUninterruptibly();";
    private static final String READS_TOKEN =
            "(@PluginConfig Config config) { config.getConfig(\"auth\").getString(\"token\"); }";

    @TempDir
    Path home;

    private Path jar(String name) {
        return home.resolve("plugins").resolve(name + ".jar");
    }

    private PluginHost.Builder builder() {
        return PluginHost.builder().directory(home.resolve("plugins")).stateRoot(home.resolve("state"));
    }

    private static Config config(String json5) {
        return ConfigFile.parse(json5, "my.json5");
    }

    private static String problem(PluginHost host, String id) {
        return host.plugins().stream()
                .filter(plugin -> plugin.id().equals(id))
                .flatMap(plugin -> plugin.problem().stream())
                .collect(Collectors.joining());
    }

    @Test
    void anExtensionGetsItsOwnSubtreeAndAPrivateStateDirectory() throws Exception {
        TestJar.runtime("echo", """
                        final Object seen;
                        @Inject Agent(@PluginConfig Config config, @StateDirectory Path state) {
                            seen = List.of(config.root().unwrapped(), state);
                        }""", "seen")
                .file("reference.conf", "runtimes.echo { word = hi, times = 1 }")
                .writeTo(jar("echo"));
        try (PluginHost host = builder().load(config("{ runtimes: { echo: { times: 2 } } }"))) {
            assertThat(host.runtimeIds()).containsExactly("echo");
            assertThat(host.runtime("echo")).isEmpty();
            assertThat(home.resolve("state")).doesNotExist();

            host.activate(Set.of("echo", "absent"), true);

            Path state = home.resolve("state/echo");
            assertThat(TestJar.ask(host, "echo")).isEqualTo(List.of(Map.of("word", "hi", "times", 2), state));
            assertThat(Files.getPosixFilePermissions(state)).isEqualTo(PosixFilePermissions.fromString("rwx------"));
        }
    }

    @Test
    void twoVersionsOfALibraryWorkSideBySide() throws Exception {
        for (String version : List.of("1", "2")) {
            TestJar.runtime(
                            "v" + version,
                            "static class Library { static int version() { return " + version + "; } }",
                            "Library.version()")
                    .writeTo(jar(version));
        }
        try (PluginHost host = builder().load(config(""))) {
            host.activate(host.runtimeIds(), false);
            assertThat(List.of(TestJar.ask(host, "v1"), TestJar.ask(host, "v2")))
                    .containsExactly(1, 2);
        }
    }

    @Test
    void aPluginSeesOnlyTheJdkAndTheSdkEvenIfItBundlesACopy() throws Exception {
        TestJar.runtime("a", "", "Thread.currentThread().getContextClassLoader()")
                .bundling(AgentRuntime.class)
                .bundling(Config.class)
                .writeTo(jar("a"));
        ClassLoader mine = Thread.currentThread().getContextClassLoader();
        try (PluginHost host = builder().load(config(""))) {
            host.activate(Set.of("a"), false);
            ClassLoader loader = (ClassLoader) TestJar.ask(host, "a");

            assertThat(Thread.currentThread().getContextClassLoader()).isSameAs(mine);
            for (Class<?> shared : List.of(
                    AgentRuntime.class,
                    Config.class,
                    Logger.class,
                    Inject.class,
                    Nullable.class,
                    java.sql.Date.class)) {
                assertThat(loader.loadClass(shared.getName())).isSameAs(shared);
            }
            for (String hidden : List.of(
                    PluginHost.class.getName(),
                    "org.pf4j.Plugin",
                    "com.google.inject.Guice",
                    "tools.jackson.core.JsonParser")) {
                assertThatThrownBy(() -> loader.loadClass(hidden)).isInstanceOf(ClassNotFoundException.class);
            }
            assertThat(loader.resources("reference.conf")).isEmpty();
            assertThat(java.util.ServiceLoader.load(org.slf4j.spi.SLF4JServiceProvider.class, loader))
                    .isEmpty();
        }
    }

    @Test
    void anUnconfiguredChannelIsNeitherLinkedNorInitialised() throws Exception {
        TestJar.channel("idle", """
                        static class Heavy extends Exception {}
                        static { if (true) throw new IllegalStateException(); }
                        Exception verified() { return new Heavy(); }""").without("p/Chat$Heavy.class").writeTo(jar("idle"));
        try (PluginHost host = builder().load(config(""))) {
            host.activate(Set.of(), true);

            assertThat(problem(host, "idle")).isEmpty();
        }
        assertThat(PluginCheck.of(jar("idle")).problem().orElseThrow()).contains("p.Chat$Heavy is missing");
    }

    @Test
    void pf4jStartsAPluginForItsFirstInstanceAndStopsAndUnloadsItAfterItsLast() throws Exception {
        Path jar = TestJar.runtime("a", "", "1").writeTo(jar("a"));
        Plugin plugin = PluginJar.load(jar, false, new Workspace(Optional.of(home)), broken -> {})
                .orElseThrow();
        JarManager manager = requireNonNull(plugin.jar).manager();
        List<PluginState> states = new CopyOnWriteArrayList<>();
        manager.addPluginStateListener(event -> states.add(event.getPluginState()));
        Config config = config("{ runtimes: { a: {} } }");
        RequiredExtensions none = RequiredExtensions.passive(config);

        plugin.build(none::instancesOf, config, Plugin.TIME_LIMIT);
        assertThat(manager.getExtensionClassNames("a")).containsExactly("p.Agent");
        assertThat(manager.getExtensions(AgentRuntime.class)).hasSize(1);
        assertThat(states).isEmpty();

        plugin.build(none.and(Set.of("a"), false)::instancesOf, config, Plugin.TIME_LIMIT);
        Extension.Pin pin = plugin.built.values().iterator().next().pin();
        CompletableFuture<Void> unloaded = plugin.retire();
        assertThat(states).containsExactly(PluginState.STARTED);

        pin.close();
        unloaded.join();
        assertThat(states).containsExactly(PluginState.STARTED, PluginState.STOPPED, PluginState.UNLOADED);
    }

    @Test
    void brokenIncompatibleAndDuplicateJarsAreNamedAndTheRestStart() throws Exception {
        TestJar.saying("good", "first").writeTo(jar("z"));
        TestJar.saying("future", "").header("Plugin-Requires", ">=2.0.0").writeTo(jar("future"));
        Files.writeString(jar("junk"), "<html>");
        Path later = home.resolve("later");
        TestJar.saying("good", "second").writeTo(later.resolve("a.jar"));
        try (PluginHost host = builder().directory(later).load(config("{ runtimes: { future: { key: 1 } } }"))) {
            host.activate(Set.of("good", "future"), true);

            assertThat(TestJar.ask(host, "good")).isEqualTo("first");
            assertThat(problem(host, "good")).contains("duplicate", jar("z").toString());
            assertThat(problem(host, "future")).contains(">=2.0.0", "has 1.0.0");
            assertThat(problem(host, "junk.jar")).contains("not a jar");
        }
        assertThat(home.resolve("state/good/closed-first")).exists();
    }

    @Test
    void aMisconfiguredRuntimeStopsTheStartWithTheFullKey() throws Exception {
        TestJar.runtime("model", "@Inject Agent" + READS_TOKEN, "1")
                .file("reference.conf", "runtimes.model.auth.token = null")
                .writeTo(jar("model"));
        Map.of(
                        "{}", "my.json5: 1: runtimes.model.auth.token is required.",
                        "{ auth: { token: ['s'] } }",
                                "my.json5: 1: runtimes.model.auth.token has type LIST rather than STRING.",
                        "{ auht: {} }",
                                "my.json5: 1: runtimes.model.auht is not a known key. Did you mean runtimes.model.auth?")
                .forEach((section, message) -> assertThatThrownBy(() -> {
                            try (PluginHost host = builder().load(config("{ runtimes: { model: " + section + " } }"))) {
                                host.activate(Set.of("model"), false);
                            }
                        })
                        .isInstanceOf(SetupException.class)
                        .hasMessage(message));
    }

    @Test
    void aRuntimesOwnRefusalStopsTheStartAndNamesItsSection() throws Exception {
        TestJar.runtime("model", "Agent() { throw new SetupException(\"Set a model.\"); }", "1")
                .writeTo(jar("model"));
        try (PluginHost host = builder().load(config("{\nruntimes: { model: {} } }"))) {
            assertThatThrownBy(() -> host.activate(Set.of("model"), false))
                    .isInstanceOf(SetupException.class)
                    .hasMessage("my.json5: 2: runtimes.model cannot be used: Set a model.");
        }
    }

    @Test
    void aMisconfiguredChannelOrACrashingRuntimeIsOnlyItsPluginsProblem() throws Exception {
        TestJar.channel("chat", "@Inject Chat" + READS_TOKEN)
                .file("reference.conf", "channels.chat.auth.token = null")
                .writeTo(jar("chat"));
        TestJar.runtime("crash", "Agent() { throw new AssertionError(\"boom\"); }", "1")
                .writeTo(jar("crash"));
        TestJar.saying("good", "fine").writeTo(jar("good"));
        try (PluginHost host = builder().load(config("{ channels: { chat: { allowFrom: [1] } } }"))) {
            host.activate(host.runtimeIds(), true);

            assertThat(problem(host, "chat")).isEqualTo("my.json5: 1: channels.chat.auth.token is required.");
            assertThat(problem(host, "crash")).contains("runtime crash", "AssertionError: boom");
            assertThat(TestJar.ask(host, "good")).isEqualTo("fine");
        }
    }

    @Test
    void codeThatNeverReturnsIsTimedOutAndNamed() throws Exception {
        TestJar.provider("slow", BLOCK + "return Map.of();").writeTo(jar("slow"));
        TestJar.runtime("stuck", "Agent() {" + BLOCK + "}", "1").writeTo(jar("stuck"));
        TestJar.runtime("clingy", "public void close() {" + BLOCK + "}", "1").writeTo(jar("clingy"));
        try (PluginHost host = builder().timeLimit(Duration.ofSeconds(1)).load(config(""))) {
            host.activate(host.runtimeIds(), false);

            assertThat(problem(host, "slow")).contains("did not return within 1s");
            assertThat(problem(host, "stuck")).contains("did not return within 1s");
        }
    }

    @Test
    void debounceDefaultsNameTheirPluginAndBadOnesAreIgnored() throws Exception {
        TestJar.provider("bad", "return Map.of(\"irc\", Duration.ofDays(8));").writeTo(jar("bad"));
        TestJar.provider("good", "return Map.of(\"irc\", Duration.ofSeconds(1));")
                .writeTo(jar("good"));
        try (PluginHost host = builder().load(config(""))) {
            assertThat(host.channelDebounce("irc")).contains(new DebounceDefault(Duration.ofSeconds(1), "good"));
            assertThat(host.runtimeDebounce("irc")).isEmpty();
            assertThat(problem(host, "bad")).contains("DEBOUNCE-2");
        }
    }

    @Test
    void anEmbeddingProgramBringsInstancesAndServiceFiles() throws Exception {
        Path library = TestJar.runtime("own", "", "7")
                .file("reference.conf", "runtimes.own.size = 3")
                .service(Kind.CHANNEL, "p.Mistyped")
                .writeTo(home.resolve("library.jar"));
        TestJar.saying("given", "from a jar").writeTo(jar("given"));
        AgentRuntime given = turn -> RunResult.done();
        try (URLClassLoader program = new URLClassLoader(
                        new URL[] {library.toUri().toURL()}, getClass().getClassLoader());
                PluginHost host =
                        builder().classLoader(program).runtime("given", given).load(config(""))) {
            host.activate(host.runtimeIds(), true);

            assertThat(TestJar.ask(host, "own")).isEqualTo(7);
            assertThat(host.config().getInt("runtimes.own.size")).isEqualTo(3);
            assertThat(problem(host, "own")).contains("p.Mistyped");
            assertThat(host.runtime("given").orElseThrow().extension().<Boolean>call(given::equals))
                    .isTrue();
            assertThat(problem(host, "given")).contains("duplicate");
        }
    }
}

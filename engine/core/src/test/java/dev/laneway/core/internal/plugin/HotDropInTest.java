package dev.laneway.core.internal.plugin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.management.UnixOperatingSystemMXBean;
import com.typesafe.config.Config;
import dev.laneway.core.api.Kind;
import dev.laneway.core.config.ConfigFile;
import dev.laneway.core.internal.agent.Instances;
import dev.laneway.sdk.channel.ChannelAdapter;
import dev.laneway.sdk.runtime.AgentRuntime;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HotDropInTest {
    @TempDir
    Path home;

    private Path plugins;
    private Path jar;
    private PluginHost host;

    @BeforeEach
    void paths() {
        plugins = home.resolve("plugins");
        jar = plugins.resolve("echo.jar");
    }

    @AfterEach
    void close() {
        host.close();
    }

    private void start(String json5) {
        host = PluginHost.builder()
                .directory(plugins)
                .directory(home.resolve("bundled"))
                .stateRoot(home.resolve("state"))
                .quiet(Duration.ofMillis(20))
                .load(ConfigFile.parse(json5, "my.json5"));
        host.watch(plugins);
        host.activate(Set.of("echo"), true);
    }

    private static ConditionFactory soon() {
        return await().atMost(Duration.ofSeconds(60)).pollInterval(Duration.ofMillis(10));
    }

    private void awaitWord(String word) {
        soon().ignoreException(java.util.NoSuchElementException.class)
                .until(() -> TestJar.ask(host, "echo"), word::equals);
    }

    private void awaitProblem(String text) {
        soon().until(() -> host.plugins().stream()
                .anyMatch(plugin -> plugin.problem().orElse("").contains(text)));
    }

    private Path closed(String word) {
        return home.resolve("state/echo/closed-" + word);
    }

    @Test
    void aJarStartsOnceItIsComplete() throws Exception {
        start("");
        AtomicBoolean announced = new AtomicBoolean();
        host.onChange(() -> announced.set(host.runtimeIds().contains("echo")));
        byte[] bytes = TestJar.saying("echo", "one").bytes();

        Files.write(jar, Arrays.copyOf(bytes, bytes.length / 2));
        awaitProblem("not a complete one");
        assertThat(host.runtime("echo")).isEmpty();

        Files.write(jar, bytes);
        awaitWord("one");
        soon().untilTrue(announced);
        assertThat(host.plugins())
                .singleElement()
                .matches(plugin -> plugin.problem().isEmpty());
    }

    @Test
    void aThreadThatWindsDownAfterTheCloseCanStillLoadClasses() throws Exception {
        TestJar.runtime("echo", """
                        final Path state;
                        @Inject Agent(@StateDirectory Path state) { this.state = state; }
                        static class Farewell {
                            static void write(Path file) throws Exception { Files.createFile(file); }
                        }
                        public void close() {
                            new Thread(new java.util.concurrent.FutureTask<>(() -> {
                                Thread.sleep(300);
                                Farewell.write(state.resolve("closed-late"));
                                return true;
                            })).start();
                        }
                        """, "\"one\"").writeTo(jar);
        start("");

        Files.delete(jar);

        soon().until(() -> Files.exists(closed("late")));
    }

    @Test
    void aLiveRunOutlastsOverwritingAndRemoval() throws Exception {
        TestJar.saying("echo", "one").writeTo(jar);
        start("");
        Extensions.Pinned<AgentRuntime> live = host.runtime("echo").orElseThrow();
        Extension.Pin second = live.extension().pin();
        second.close();
        second.close();

        TestJar.saying("echo", "two, which is longer").writeTo(jar);
        awaitWord("two, which is longer");
        Files.delete(jar);
        soon().until(() -> Files.exists(closed("two, which is longer")));

        assertThat(host.runtime("echo")).isEmpty();
        assertThat(TestJar.ask(live.extension())).isEqualTo("one");
        assertThat(closed("one")).doesNotExist();
        live.pin().close();
        soon().until(() -> Files.exists(closed("one")));
    }

    @Test
    void twoInstancesOfOneTypeRunSideBySideAndAreBothReplacedWithTheirJar() throws Exception {
        greeter("one").writeTo(jar);
        Config written = ConfigFile.parse("""
                { runtimes: { echo: { word: 'hello' } }, agents: { entries: { support: { settings: { name: 'Bo' } } } } }
                """, "my.json5");
        host = PluginHost.builder()
                .stateRoot(home.resolve("state"))
                .quiet(Duration.ofMillis(20))
                .load(Instances.expand(written, Optional.of("echo")));
        host.watch(plugins);
        host.activate(Set.of("echo", "echo@support"), true);

        assertThat(TestJar.ask(host, "echo")).isEqualTo("one hello Al in echo");
        Extensions.Pinned<AgentRuntime> live = host.runtime("echo@support").orElseThrow();
        assertThat(live.extension().id()).isEqualTo("echo@support");

        greeter("two").writeTo(jar);
        awaitWord("two hello Al in echo");
        assertThat(TestJar.ask(host, "echo@support")).isEqualTo("two hello Bo in echo@agent.support");

        soon().until(() -> Files.exists(closed("one")));
        Path supportClosed = home.resolve("state/echo@agent.support/closed-one");
        assertThat(TestJar.ask(live.extension())).isEqualTo("one hello Bo in echo@agent.support");
        assertThat(supportClosed).doesNotExist();
        live.pin().close();
        soon().until(() -> Files.exists(supportClosed));
    }

    /** Its state directory comes through a singleton, which two instances must not share. */
    private static TestJar greeter(String version) {
        return TestJar.runtime("echo", """
                        @Singleton static class State { final Path path; @Inject State(@StateDirectory Path path) { this.path = path; } }
                        final Config config;
                        final Path state;
                        final String version = "%s";
                        @Inject Agent(@PluginConfig Config config, State state) { this.config = config; this.state = state.path; }
                        public void close() { state.resolve("closed-" + version).toFile().mkdir(); }
                        """.formatted(version), """
                        String.join(" ", version, config.getString("word"), config.getString("name"), "in " + state.getFileName())
                        """)
                .file("reference.conf", "runtimes.echo { word = hi, name = Al }");
    }

    @Test
    void aBrokenReplacementLeavesTheOldOneRunning() throws Exception {
        String keys = "runtimes.echo.size = 1";
        TestJar.saying("echo", "one").file("reference.conf", keys).writeTo(jar);
        start("{ runtimes: { echo: { size: 2 } } }");
        Map<String, TestJar> broken = Map.of(
                "p.Wrong", TestJar.saying("echo", "two").service(Kind.RUNTIME, "p.Wrong"),
                "size is not a known key", TestJar.saying("echo", "two"),
                "boom",
                        TestJar.runtime("echo", "Agent() { throw new AssertionError(\"boom\"); }", "1")
                                .file("reference.conf", keys));
        for (Map.Entry<String, TestJar> replacement : broken.entrySet()) {
            replacement.getValue().writeTo(jar);
            awaitProblem(replacement.getKey());
            assertThat(TestJar.ask(host, "echo")).isEqualTo("one");
        }
        TestJar.saying("echo", "mended").file("reference.conf", keys).writeTo(jar);
        awaitWord("mended");
    }

    @Test
    void aDuplicateTakesOverWhenItsRivalGoes() throws Exception {
        TestJar.saying("echo", "bundled").writeTo(home.resolve("bundled/echo.jar"));
        start("");
        TestJar.saying("echo", "one").writeTo(jar);
        awaitWord("one");

        Path renamed = TestJar.saying("echo", "two").writeTo(plugins.resolve("echo-2.jar"));
        soon().until(() -> host.plugins().size() == 3);
        assertThat(TestJar.ask(host, "echo")).isEqualTo("one");

        Files.delete(jar);
        awaitWord("two");
        Files.delete(renamed);
        awaitWord("bundled");
    }

    @Test
    void theDirectoryItselfCanBeSwapped() throws Exception {
        start("");
        TestJar.saying("echo", "one").writeTo(home.resolve("next/echo.jar"));
        Files.delete(plugins);
        Files.move(home.resolve("next"), plugins);
        awaitWord("one");
        TestJar.saying("echo", "two").writeTo(jar);
        awaitWord("two");
    }

    @Test
    void watchersFollowConfiguredChannels() throws Exception {
        TestJar.channel("first", "").writeTo(plugins.resolve("first.jar"));
        TestJar.channel("unconfigured", "").writeTo(plugins.resolve("unconfigured.jar"));
        start("{ channels: { first: {}, irc: { allowFrom: [1] } } }");
        List<String> events = new CopyOnWriteArrayList<>();
        host.watchChannels(new Extensions.ChannelWatcher() {
            @Override
            public void added(Extension<ChannelAdapter> channel) {
                events.add("+" + channel.id());
            }

            @Override
            public void removed(String id) {
                events.add("-" + id);
            }
        });
        for (String version : List.of("1", "2")) {
            Files.move(
                    TestJar.channel("irc", "").header("Plugin-Version", version).writeTo(home.resolve("next.jar")),
                    jar,
                    java.nio.file.StandardCopyOption.ATOMIC_MOVE);
            soon().until(() ->
                    host.plugins().stream().anyMatch(plugin -> plugin.version().equals(version)));
        }
        Files.delete(jar);
        soon().untilAsserted(() -> assertThat(events).containsExactly("+first", "+irc", "+irc", "-irc"));
    }

    @Test
    void fiftyReplacementsLeakNoLoaderThreadOrFile() throws Exception {
        TestJar.saying("echo", "first").writeTo(jar);
        start("");
        Set<Long> threads = pluginThreads();
        long files = openFiles();
        List<WeakReference<ClassLoader>> loaders = new ArrayList<>();

        for (int round = 0; round < 50; round++) {
            loaders.add(currentLoader());
            if (round % 5 == 0) {
                TestJar.saying("echo", "")
                        .service(Kind.RUNTIME, "p.Wrong" + round)
                        .writeTo(jar);
                awaitProblem("p.Wrong" + round);
            }
            TestJar.saying("echo", "v" + round)
                    .file("reference.conf", "runtimes.echo.size = 1")
                    .writeTo(jar);
            awaitWord("v" + round);
        }

        soon().untilAsserted(() ->
                assertThat(home.resolve("state/.jars").toFile().list()).hasSize(1));
        soon().untilAsserted(() -> assertThat(openFiles()).isLessThan(files + 10));
        soon().untilAsserted(() -> assertThat(pluginThreads()).isSubsetOf(threads));
        soon().until(() -> {
            System.gc();
            return loaders.stream().allMatch(loader -> loader.refersTo(null));
        });
        host.close();
        assertThat(home.resolve("state/.jars")).doesNotExist();
    }

    private WeakReference<ClassLoader> currentLoader() throws Exception {
        Extensions.Pinned<AgentRuntime> pinned = host.runtime("echo").orElseThrow();
        try (Extension.Pin pin = pinned.pin()) {
            return pinned.extension()
                    .call(agent -> new WeakReference<>(agent.getClass().getClassLoader()));
        }
    }

    /** Ids only: even a thread that has ended keeps its context class loader alive. */
    private static Set<Long> pluginThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("plugin-"))
                .map(Thread::threadId)
                .collect(Collectors.toSet());
    }

    private static long openFiles() {
        return ((UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getOpenFileDescriptorCount();
    }
}

package dev.laneway.acceptance.authors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.ConfigFactory;
import dev.laneway.core.Laneway;
import dev.laneway.sdk.SetupException;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The tutorial, followed with nothing but the distribution and Maven. */
@Timeout(value = 10, unit = TimeUnit.MINUTES)
class FirstPluginTest {
    private static final String VERSION = "0.1.0";

    private static Workbench bench;

    @BeforeAll
    static void unpack(@TempDir Path directory) throws Exception {
        bench = new Workbench(directory);
    }

    @Test
    void aGeneratedChannelCarriesAMessageAndItsReply() throws Exception {
        Path jar = verify(bench.generate("notes", "channel"), "FolderChannel", 6);
        try (LiveGateway gateway = new LiveGateway(
                bench, "{ channels: { notes: { allowFrom: ['me'] } }, runtimes: { demo: { stepMs: 0 } } }")) {
            gateway.dropIn(jar, "notes", VERSION);
            Path inbox = gateway.home().resolve("data/notes/inbox");
            gateway.soon().until(() -> Files.isDirectory(inbox));
            Files.writeString(inbox.resolve("1.txt"), "a note about tulips\n");

            gateway.soon()
                    .untilAsserted(() -> assertThat(inbox.resolveSibling("replies.txt"))
                            .content()
                            .contains("a note about tulips"));
            gateway.soon().untilAsserted(() -> assertThat(inbox).isEmptyDirectory());
        }
    }

    @Test
    void aGeneratedDropStrategyChoosesTheVictim() throws Exception {
        Path jar = verify(bench.generate("2nd.Thoughts", "drop-strategy"), "DropShortest", 3);
        try (LiveGateway gateway = new LiveGateway(bench, "{ runtimes: { demo: { stepMs: 60000 } } }")) {
            gateway.dropIn(jar, "2nd.Thoughts", VERSION);
            gateway.send("/queue followup cap:2 drop:2nd.Thoughts", "first", "a long question", "ok", "another one");

            assertThat(gateway.state("ok")).isEqualTo("dropped");
            assertThat(gateway.state("a long question")).isEqualTo("waiting");
        }
    }

    @Test
    void aGeneratedRuntimeAnswersAndIsReplacedUnderALiveRun() throws Exception {
        Path project = bench.generate("parrot", "runtime");
        Path generated = verify(project, "EchoRuntime", 10);
        Path signals = bench.newDirectory();
        Path held = buildHeldVersion(project, signals);
        try (LiveGateway gateway = new LiveGateway(
                bench, "{ agents: { defaults: { runtime: 'parrot' } }, messages: { queue: { mode: 'followup' } } }")) {
            gateway.dropIn(held, "parrot", "0.0.1");
            gateway.send("one", "two", "three");
            gateway.soon().until(() -> Files.exists(signals.resolve("running")));

            gateway.dropIn(generated, "parrot", VERSION);
            assertThat(Stream.of("one", "two", "three").map(gateway::state))
                    .containsExactly("running", "waiting", "waiting");
            Files.createFile(signals.resolve("released"));

            gateway.soon().until(() -> gateway.state("three").equals("answered"));
            assertThat(gateway.answers()).containsExactly("The old jar heard one", "You said: two", "You said: three");
        }
    }

    /** One run of Maven builds them all, which keeps this test short. */
    @Test
    void theOtherKindsPassTheirTestsAndABundledLibraryKeepsItsDefaults() throws Exception {
        Path parent = bench.newDirectory();
        Map<String, String> classes = Map.of(
                "webhook",
                "HookChannel",
                "filter",
                "BlockedWords",
                "tool",
                "WordCount",
                "command",
                "Greeting",
                "listener",
                "RunLog");
        StringBuilder modules = new StringBuilder("<module>library</module>");
        for (String kind : classes.keySet()) {
            Files.move(bench.generate(kind, kind), parent.resolve(kind));
            modules.append("<module>").append(kind).append("</module>");
        }
        writePom(parent, "all", "<packaging>pom</packaging><modules>" + modules + "</modules>");
        addLibrary(parent.resolve("filter"), "library { size = ${library.base}, base = 7, place = ${user.home} }");

        String output = bench.maven(parent, "verify");

        Path jars = bench.newDirectory();
        for (Map.Entry<String, String> kind : classes.entrySet()) {
            assertThat(output)
                    .containsPattern(
                            "Tests run: [1-9]\\d*, Failures: 0, Errors: 0, Skipped: 0.*" + kind.getValue() + "Test")
                    .containsPattern("Tests run: 1, Failures: 0, Errors: 0, Skipped: 0.*" + kind.getValue() + "IT");
            String jar = kind.getKey() + "-" + VERSION + ".jar";
            Files.copy(parent.resolve(kind.getKey()).resolve("target").resolve(jar), jars.resolve(jar));
        }
        URL filter = jars.resolve("filter-" + VERSION + ".jar").toUri().toURL();
        try (URLClassLoader loader = new URLClassLoader(new URL[] {filter}, null)) {
            assertThat(ConfigFactory.defaultReference(loader).getInt("library.size"))
                    .isEqualTo(7);
        }
        assertThatThrownBy(() -> Laneway.builder()
                        .pluginDirectory(jars)
                        .config("{ library: { size: 8 } }")
                        .inspect())
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("library is not");
    }

    /** Each run of Maven takes seconds, so the gateway's own tests check the descriptor's entries for the other kinds. */
    @ParameterizedTest
    @ValueSource(strings = {"channel", "webhook", "tool"})
    void theArchetypeWritesTheSameProject(String kind) throws Exception {
        Path parent = bench.newDirectory();
        bench.maven(
                parent,
                "org.apache.maven.plugins:maven-archetype-plugin:3.4.1:generate",
                "-DarchetypeCatalog=local",
                "-DarchetypeGroupId=dev.laneway",
                "-DarchetypeArtifactId=laneway-archetype",
                "-DarchetypeVersion=" + System.getProperty("laneway.version"),
                "-DgroupId=com.example",
                "-DartifactId=notes",
                "-Dpackage=com.example.notes",
                "-Dversion=" + VERSION,
                "-Dkind=" + kind);
        assertThat(files(parent.resolve("notes"))).isEqualTo(files(bench.generate("notes", kind)));
    }

    @ParameterizedTest
    @CsvSource({
        "my plugin, channel,       cannot be a plugin's name",
        "demo,      channel,       belongs to a part of Laneway",
        "webchat,   channel,       belongs to a part of Laneway",
        "Old,       drop-strategy, belongs to a part of Laneway",
        "status,    command,       cannot be a plugin's command",
        "notes,     chanel,        drop-strategy"
    })
    void aRefusalSaysWhyAndWritesNothing(String name, String kind, String why) throws Exception {
        Path parent = bench.newDirectory();
        Workbench.Result result = bench.laneway(parent, "plugins", "new", name, "--kind", kind);
        assertThat(result.status()).isNotZero();
        assertThat(result.output()).contains(why).doesNotContain("Exception");
        assertThat(parent).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(strings = {"laneway-api", "laneway-testkit", "laneway-testgateway"})
    void theSdkComesWithSourcesAndJavadoc(String artifact) {
        assertThat(bench.distribution().resolve("sdk/repository/dev/laneway").resolve(artifact))
                .isDirectoryRecursivelyContaining("glob:**-sources.jar")
                .isDirectoryRecursivelyContaining("glob:**-javadoc.jar");
    }

    /** Returns the one jar that the build leaves. */
    private static Path verify(Path project, String className, int rules) throws Exception {
        assertThat(bench.maven(project, "verify"))
                .containsPattern("Tests run: " + rules + ", Failures: 0, Errors: 0, Skipped: 0.*" + className + "Test")
                .containsPattern("Tests run: 1, Failures: 0, Errors: 0, Skipped: 0.*" + className + "IT");
        Path jar = project.resolve("target").resolve(project.getFileName() + "-" + VERSION + ".jar");
        try (Stream<Path> built = Files.list(jar.getParent())) {
            assertThat(built.filter(file -> file.toString().endsWith(".jar"))).containsExactly(jar);
        }
        return jar;
    }

    /** Makes the project depend on a module beside it that has only a {@code reference.conf}. */
    private static void addLibrary(Path project, String defaults) throws IOException {
        Path library = project.resolveSibling("library");
        Files.writeString(
                Files.createDirectories(library.resolve("src/main/resources")).resolve("reference.conf"), defaults);
        // The generated POM's own build, since Maven's default plugins may be too old for this JDK.
        String generated = Files.readString(project.resolve("pom.xml"));
        writePom(
                library,
                "library",
                generated
                        .substring(generated.indexOf("<build>"), generated.indexOf("<artifactId>maven-shade-plugin"))
                        .replaceFirst("<plugin>\\s*$", "</plugins></build>"));
        Files.writeString(
                project.resolve("pom.xml"),
                generated.replace(
                        "\n  <dependencies>", "<dependencies><dependency>" + coordinates("library") + "</dependency>"));
    }

    private static void writePom(Path directory, String name, String rest) throws IOException {
        Files.writeString(
                directory.resolve("pom.xml"),
                "<project><modelVersion>4.0.0</modelVersion>" + coordinates(name) + rest + "</project>");
    }

    private static String coordinates(String name) {
        return "<groupId>com.example</groupId><artifactId>" + name + "</artifactId><version>1</version>";
    }

    /** Its run waits for a file, and only then loads the class that holds its answer. */
    private static Path buildHeldVersion(Path project, Path signals) throws Exception {
        Files.writeString(project.resolve("src/main/java/com/example/parrot/EchoRuntime.java"), """
                package com.example.parrot;

                import dev.laneway.sdk.runtime.*;
                import java.nio.file.*;

                public class EchoRuntime implements AgentRuntime {
                    public RunResult run(Turn turn) throws Exception {
                        Files.createFile(Path.of("%1$s", "running"));
                        while (Files.notExists(Path.of("%1$s", "released"))) {
                            Thread.sleep(20);
                        }
                        return RunResult.answer(new Late(turn.prompt()).answer());
                    }

                    record Late(String prompt) {
                        String answer() {
                            return "The old jar heard " + prompt;
                        }
                    }
                }
                """.formatted(signals));
        Path pom = project.resolve("pom.xml");
        Files.writeString(pom, Files.readString(pom).replace(">" + VERSION + "<", ">0.0.1<"));
        bench.maven(project, "package", "-Dmaven.test.skip");
        return project.resolve("target/parrot-0.0.1.jar");
    }

    private static Map<Path, String> files(Path project) throws IOException {
        Map<Path, String> files = new TreeMap<>();
        try (Stream<Path> all = Files.walk(project)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                files.put(project.relativize(file), Files.readString(file));
            }
        }
        return files;
    }
}

package dev.laneway.core.internal.plugin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.laneway.core.api.Kind;
import dev.laneway.core.api.PluginInfo;
import dev.laneway.core.api.PluginInfo.Provided;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class PluginCheckTest {
    @TempDir
    Path directory;

    private static TestJar sound() {
        return TestJar.saying("sound", "");
    }

    @Test
    void saysWhatAJarProvides() throws IOException {
        Path jar = sound().header("Plugin-Description", "Says a word.")
                .code(
                        "@Named(\"urgent\") class Keep implements DropStrategy { public DropVerdict choose(Overflow o) { return null; } }")
                .file(
                        ServiceFileFinder.serviceFile(Kind.DROP_STRATEGY.type()),
                        "\uFEFF# saved on Windows\r\n p.Keep \r\n")
                .writeTo(directory.resolve("with space #1.jar"));
        List<Provided> provides =
                List.of(new Provided(Kind.RUNTIME, "sound"), new Provided(Kind.DROP_STRATEGY, "urgent"));
        assertThat(PluginCheck.of(jar))
                .isEqualTo(
                        new PluginInfo("sound", "1.0", Optional.of(jar), "Says a word.", provides, Optional.empty()));
    }

    static Stream<Arguments> faults() {
        return Stream.of(
                arguments("no Plugin-Id", sound().without("Plugin-Id")),
                arguments("no Plugin-Version", sound().without("Plugin-Version")),
                arguments("an id is up to 64", sound().header("Plugin-Id", "../up")),
                arguments(
                        "SDK ^2.0 (Plugin-Requires), and this gateway has 1.0.0",
                        sound().header("Plugin-Requires", "^2.0")),
                arguments("is not a range such as", sound().header("Plugin-Requires", "[1.0,2.0)")),
                arguments("Plugin-Dependencies", sound().header("Plugin-Dependencies", "other")),
                arguments(
                        "no service file in META-INF/services",
                        sound().without(ServiceFileFinder.serviceFile(Kind.RUNTIME.type()))),
                arguments("p.Agnet, which is missing", sound().service(Kind.RUNTIME, "p.Agnet")),
                arguments(
                        "implements dev.laneway.sdk.channel.ChannelAdapter", sound().service(Kind.CHANNEL, "p.Agent")),
                arguments("p.Agent needs Java 76", sound().classVersion("p/Agent.class", 120)),
                arguments("reference.conf is not valid", sound().file("reference.conf", "a {")),
                arguments("reference.conf is not valid", sound().file("reference.conf", "runtimes.sound = 1")),
                arguments("needs a constructor", TestJar.runtime("a", "Agent(Config config) {}", "1")),
                arguments("cannot be injected", TestJar.runtime("a", "@Inject Agent(Config config) {}", "1")),
                arguments("another version", TestJar.provider("a", "throw new NoSuchMethodError(\"gone\");")));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("faults")
    void saysWhyAJarWillNotLoad(String expected, TestJar jar) throws IOException {
        assertThat(PluginCheck.of(jar.writeTo(directory.resolve("a.jar")))
                        .problem()
                        .orElseThrow())
                .contains(expected)
                .hasLineCount(1);
    }

    @Test
    void aMissingOrDamagedFileIsNamed() throws IOException {
        assertThat(PluginCheck.of(directory.resolve("no.jar")).problem()).contains("the file does not exist");
        assertThat(PluginCheck.of(directory).problem()).contains("it is not a file");
        byte[] bytes = sound().bytes();
        Arrays.fill(bytes, 600, 700, (byte) 0);
        assertThat(PluginCheck.of(Files.write(directory.resolve("a.jar"), bytes))
                        .problem()
                        .orElseThrow())
                .contains("not a complete one");
    }

    @Test
    void theSdkVersionIsThatOfTheBuild() throws IOException {
        assertThat(Files.readString(Path.of("pom.xml"))).contains("<version>" + JarManager.SDK_VERSION);
    }
}

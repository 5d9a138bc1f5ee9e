package dev.laneway.testgateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.sdk.Sender;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.queue.DebounceDefaultsProvider;
import dev.laneway.sdk.queue.DropVerdict;
import dev.laneway.sdk.runtime.AgentRuntime;
import dev.laneway.sdk.runtime.RunResult;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TestGatewayTest {
    @TempDir
    Path directory;

    @Test
    void theQuietWindowElapsesOnlyWhenTheClockIsMoved() {
        try (TestGateway gateway = TestGateway.builder()
                .config("{ messages: { queue: { mode: 'followup', debounceMs: '1m' } } }")
                .start()) {
            gateway.send("a", "b");
            gateway.agent().answer("done");
            gateway.advance(Duration.ofMillis(59_999));
            assertThat(gateway.state("b")).isEqualTo("waiting");
            gateway.advance(Duration.ofMillis(1));
            assertThat(gateway.agent().prompts()).containsExactly("a", "b");
            assertThat(gateway.replies()).containsExactly("done");
        }
    }

    @Test
    void aGivenRuntimeTakesThePlaceOfTheHeldAgent() {
        try (TestGateway gateway = TestGateway.builder()
                .runtime("echo", turn -> RunResult.answer(turn.prompt() + "!"))
                .start()) {
            gateway.sendAs("ana", "hello");
            assertThat(gateway.replies()).containsExactly("hello!");
            assertThatThrownBy(() -> gateway.agent().answer("late")).hasMessageContaining("No run is live");
        }
    }

    @Test
    void givenQueuePluginsAct() {
        try (TestGateway gateway = TestGateway.builder()
                .dropStrategy("refuse", overflow -> new DropVerdict.Reject())
                .debounceDefaults("slow", new DebounceDefaultsProvider() {
                    @Override
                    public Map<String, Duration> channelDefaults() {
                        return Map.of("irc", Duration.ofSeconds(3));
                    }
                })
                .config("{ messages: { queue: { cap: 1, drop: 'refuse' } } }")
                .start()) {
            gateway.send("a", "b", "c");
            assertThat(Stream.of("a", "b", "c").map(gateway::state)).containsExactly("running", "waiting", "rejected");
            assertThat(gateway.quietWindow("irc")).hasSeconds(3);
        }
    }

    @Test
    void aGivenChannelIsStartedAndLetsInOnlyWhomTheConfigurationNames() throws InterruptedException {
        TestChannel other = new TestChannel();
        try (TestGateway gateway = TestGateway.builder()
                .channel("other", other)
                .config("{ channels: { other: { allowFrom: ['ana'] } } }")
                .start()) {
            for (String sender : List.of("stranger", "ana")) {
                other.handle(InboundMessage.direct("1", sender, Sender.of(sender))
                        .text("from " + sender)
                        .build());
            }
            assertThat(gateway.health("other")).contains(new Health.Healthy());
            assertThat(gateway.agent().prompts()).containsExactly("from ana");
        }
    }

    @Test
    void aRestartResumesTheRunAndKeepsWhatWaits() {
        try (TestGateway gateway = TestGateway.builder().start()) {
            gateway.send("a", "b");
            gateway.restart();
            assertThat(gateway.agent().prompts()).hasSize(2).allMatch(prompt -> prompt.startsWith("a"));
            gateway.agent().answer("resumed");
            gateway.advance(Duration.ofSeconds(1));
            assertThat(gateway.state("a")).isEqualTo("answered");
            assertThat(gateway.state("b")).isEqualTo("running");
        }
    }

    @Test
    void aJarRunsInALoaderOfItsOwnAndItsStateGoesWithTheGateway() throws IOException {
        Path state;
        try (TestGateway gateway = TestGateway.builder()
                .jar(jar("^1.0"))
                .config("{ agents: { defaults: { runtime: 'probe' } } }")
                .start()) {
            gateway.send("where?");
            state = gateway.stateDirectory("probe");
            assertThat(gateway.replies()).containsExactly("isolated in " + state);
        }
        assertThat(state).doesNotExist();
    }

    @Test
    void aJarThatWouldBeSkippedFailsTheStart() throws IOException {
        assertThatThrownBy(TestGateway.builder().jar(jar("^2.0"))::start)
                .isInstanceOf(SetupException.class)
                .hasMessageContainingAll("probe", "2.0");
        assertThatThrownBy(TestGateway.builder().jar(directory.resolve("absent.jar"))::start)
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("absent.jar");
    }

    private Path jar(String requires) throws IOException {
        Path jar = directory.resolve("probe.jar");
        String manifest =
                "Manifest-Version: 1.0\nPlugin-Id: probe\nPlugin-Version: 1\nPlugin-Requires: " + requires + "\n";
        String classFile = Probe.class.getName().replace('.', '/') + ".class";
        try (JarOutputStream out = new JarOutputStream(
                        Files.newOutputStream(jar),
                        new Manifest(new ByteArrayInputStream(manifest.getBytes(StandardCharsets.UTF_8))));
                InputStream compiled = Probe.class.getResourceAsStream("/" + classFile)) {
            out.putNextEntry(new JarEntry(classFile));
            compiled.transferTo(out);
            out.putNextEntry(new JarEntry("META-INF/services/" + AgentRuntime.class.getName()));
            out.write(Probe.class.getName().getBytes(StandardCharsets.UTF_8));
        }
        return jar;
    }
}

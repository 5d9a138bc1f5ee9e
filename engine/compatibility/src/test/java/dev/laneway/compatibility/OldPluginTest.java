package dev.laneway.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import com.typesafe.config.Config;
import dev.laneway.testgateway.TestGateway;
import jakarta.inject.Inject;
import java.io.File;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A jar that is built against the released SDK, in today's engine. */
class OldPluginTest {
    private static Path jar;

    @BeforeAll
    static void build(@TempDir Path directory) throws URISyntaxException {
        Path classes = directory.resolve("old");
        String releasedSdk =
                String.join(File.pathSeparator, Jars.RELEASED.toString(), jarOf(Config.class), jarOf(Inject.class));
        Jars.compile(Path.of("src/test/resources/Old.java"), releasedSdk, classes);
        jar = Jars.pack(classes);
        Jars.run(
                "jar",
                "--update",
                "--no-manifest",
                "--file",
                jar.toString(),
                "-C",
                "src/test/resources/old-plugin",
                ".");
    }

    @Test
    void itsChannelAndItsRuntimeCarryAMessage() throws Exception {
        try (TestGateway gateway = TestGateway.builder()
                .jar(jar)
                .config(
                        "{ channels: { earlier: { allowFrom: ['me'] } }, agents: { defaults: { runtime: 'earlier' } } }")
                .start()) {
            Path seen = gateway.stateDirectory("earlier").resolve("seen.txt");
            gateway.await(
                    "the reply",
                    () -> Files.exists(seen) && Files.readString(seen).contains("make it six"));
            assertThat(seen)
                    .content()
                    .startsWith("Lead said at five, equal: true\naccepted\nduplicate\nHeard: ")
                    .containsSubsequence("Heard: ", "at five", "make it six");
        }
    }

    @Test
    void itsDropStrategyAndItsQuietWindowApply() {
        try (TestGateway gateway = TestGateway.builder()
                .jar(jar)
                .config("{ messages: { queue: { mode: 'followup', cap: 1, drop: 'earlier' } } }")
                .start()) {
            gateway.send("runs", "waits", "too many");
            assertThat(gateway.state("waits")).isEqualTo("waiting");
            assertThat(gateway.state("too many")).isEqualTo("dropped");
            assertThat(gateway.quietWindow("slow")).hasSeconds(7);
        }
    }

    private static String jarOf(Class<?> type) throws URISyntaxException {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI())
                .toString();
    }
}

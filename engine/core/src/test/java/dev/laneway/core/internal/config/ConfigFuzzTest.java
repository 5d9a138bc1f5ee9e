package dev.laneway.core.internal.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.core.Laneway;
import dev.laneway.core.config.ConfigFile;
import dev.laneway.core.scenario.RecordingChannel;
import dev.laneway.core.time.VirtualTime;
import dev.laneway.fuzz.Fuzz;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.runtime.RunResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigFuzzTest {
    private static final String TEXT = """
            // mine
            { a: { b: "Bearer ${TOKEN}", c: [1, 2.5, true, null] }, "d.e": "${file:${NAME}}", f: "$${g} s3cret", }""";

    private static final String SETTINGS = """
            {"agents":{"defaults":{"runtime":"a","maxConcurrent":4,"timeoutSeconds":60,"retryForSeconds":9,
               "tools":{"allow":["*"],"ask":["a*"]},"budget":{"messagesPerHour":30,"tokensPerDay":1000},
               "heartbeat":{"every":"30m","prompt":"Look"}},
              "entries":{"work":{"runtime":"a","tools":{"deny":["b"]},"budget":{"messagesPerHour":3}}}},
             "bindings":[{"agentId":"work","match":{"channel":"chat","accountId":"*","peer":{"kind":"group","id":"7"}}}],
             "cron":{"maxConcurrentRuns":2,"jobs":[{"id":"a","agent":"work","every":"1.5h","timezone":"Europe/Paris","prompt":"Go"}]},
             "channels":{"chat":{"allowFrom":["7"],"groups":{"*":{"allowFrom":["8"]}},"streaming":"partial"}},
             "history":{"retentionDays":30},"lanes":{"slow":2},"diagnostics":{"stuckSessionWarnMs":"120s"},
             "messages":{"queue":{"mode":"collect","cap":20,"maxCap":100,"debounceMs":500}}}""";

    @TempDir
    Path home;

    @ParameterizedTest
    @ValueSource(strings = {"laneway.json5", "laneway.conf"})
    void aFileIsReadOrRefusedByItsName(String name) throws Exception {
        Files.writeString(home.resolve("token"), "s3cret");

        assertThat(Fuzz.run(300, mutator -> mutator.text(TEXT), text -> {
                    Path file = Files.write(home.resolve(name), text.getBytes(UTF_8));
                    try {
                        var unused = ConfigFile.read(file, Map.of("TOKEN", "hunter2", "NAME", "token"));
                        return "read";
                    } catch (SetupException refusal) {
                        assertThat(refusal.getMessage()).contains(name).doesNotContain("hunter2");
                        return "refused";
                    }
                }))
                .containsExactly("read", "refused");
    }

    @Test
    void hoconThatIsNestedTooDeeplyIsRefused() throws IOException {
        Path file = Files.writeString(home.resolve("deep.conf"), "a = " + "[".repeat(100_000));

        assertThatThrownBy(() -> ConfigFile.read(file, Map.of()))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("nested too deeply");
    }

    @Test
    void valuesAreTakenOrRefused() throws Exception {
        inspect(SETTINGS);
        assertThat(Fuzz.run(60, mutator -> mutator.json(SETTINGS), ConfigFuzzTest::outcomeOf))
                .contains("refused");
    }

    private static void inspect(String settings) {
        Laneway.builder()
                .config(settings)
                .runtime("a", turn -> RunResult.done())
                .channel("chat", new RecordingChannel(new VirtualTime()))
                .inspect()
                .close();
    }

    private static String outcomeOf(String settings) {
        try {
            inspect(settings);
            return "taken";
        } catch (SetupException refusal) {
            assertThat(refusal.getMessage()).doesNotContain("Exception");
            return "refused";
        }
    }
}

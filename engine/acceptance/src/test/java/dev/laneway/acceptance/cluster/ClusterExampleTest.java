package dev.laneway.acceptance.cluster;

import static dev.laneway.acceptance.rig.Patience.awaitEndOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Tag("e2e")
@Timeout(600)
class ClusterExampleTest {
    private static final Path CHECKOUT = Path.of(System.getProperty("laneway.checkout"));
    private static final Path BUILD = CHECKOUT.resolve("engine/gateway/target");

    /** Below the ports that the system hands out. */
    private static final int PORT = 28800;

    @Test
    void itsNodesAnswerAndAreGoneAfterwards() throws IOException, InterruptedException {
        Process example = command(CHECKOUT.resolve("examples/cluster/run")).start();
        try {
            String description = example.inputReader()
                    .lines()
                    .takeWhile(line -> !line.startsWith("Ctrl-C"))
                    .collect(joining("\n"));
            Matcher launcher = Pattern.compile("(\\S+)/laneway1 status").matcher(description);
            assertThat(launcher.find()).as(description).isTrue();
            Path directory = Path.of(launcher.group(1));

            assertThat(run(directory.resolve("laneway2"), "send", "--wait", "/queue collect"))
                    .contains("collect");
            assertThat(run(directory.resolve("laneway3"), "status"))
                    .contains(":" + (PORT + 11), ":" + (PORT + 12), ":" + (PORT + 13));

            List<ProcessHandle> processes = example.descendants().toList();
            example.toHandle().destroy();
            example.waitFor();
            awaitEndOf(processes);
            assertThat(directory).doesNotExist();
        } finally {
            example.destroy();
        }
    }

    @Test
    void aPortThatIsTakenIsNamed() throws IOException, InterruptedException {
        try (ServerSocket taken = new ServerSocket(PORT, 1, InetAddress.getLoopbackAddress())) {
            assertThat(run(CHECKOUT.resolve("examples/cluster/run")))
                    .contains("PostgreSQL did not start", Integer.toString(taken.getLocalPort()));
        }
    }

    private static String run(Path program, String... arguments) throws IOException, InterruptedException {
        Process process = command(program, arguments).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        process.waitFor();
        return output;
    }

    private static ProcessBuilder command(Path program, String... arguments) {
        ProcessBuilder command = new ProcessBuilder(program.toString()).redirectErrorStream(true);
        command.command().addAll(List.of(arguments));
        command.environment().keySet().retainAll(List.of("PATH"));
        command.environment()
                .putAll(Map.of(
                        "PORT", Integer.toString(PORT),
                        "LANEWAY", BUILD.resolve("laneway/bin/laneway").toString(),
                        "JAVA_HOME", System.getProperty("java.home"),
                        "XDG_CACHE_HOME", BUILD.resolve("cache").toString()));
        return command;
    }
}

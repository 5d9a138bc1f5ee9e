package dev.laneway.acceptance.crash;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.acceptance.rig.Namespace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * The campaign on three nodes. {@code -Dfaults=100} makes the run a long one, {@code -Dseed=7} another one, and {@code
 * -Dkinds=kill,long_pause} one of those {@linkplain Fault kinds} alone. With {@code -DwithoutFence} it should fail. It
 * needs root, for its namespace.
 */
@Tag("e2e")
class ClusterFaultsTest {
    private static final Path RESULTS =
            Path.of(System.getProperty("laneway.checkout"), "engine/acceptance/target/cluster-faults");

    @Test
    @Timeout(value = 12, unit = TimeUnit.HOURS)
    void faultsBreakNoPromise(@TempDir Path homes) throws IOException, InterruptedException {
        String all = Stream.of(Fault.values()).map(Fault::name).collect(joining(","));
        Path findings = Files.createDirectories(RESULTS).resolve(CampaignRun.FINDINGS);
        Path report = RESULTS.resolve("report.txt");
        Files.deleteIfExists(findings);
        Process run = Namespace.of(
                        CampaignRun.class,
                        homes.toString(),
                        RESULTS.toString(),
                        System.getProperty("seed", "1"),
                        System.getProperty("faults", Integer.toString(Fault.MAIN_KINDS)),
                        System.getProperty("kinds", all).toUpperCase(Locale.ROOT),
                        System.getProperty("withoutFence", "false"))
                .redirectErrorStream(true)
                .redirectOutput(report.toFile())
                .start();
        try {
            assertThat(run.waitFor()).as("%s", Files.readString(report)).isZero();
        } finally {
            run.destroyForcibly();
        }
        System.out.println(Files.readString(report));

        assertThat(Files.readAllLines(findings)).isEmpty();
    }
}

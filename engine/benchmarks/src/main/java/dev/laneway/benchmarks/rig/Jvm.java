package dev.laneway.benchmarks.rig;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts a class of this program in a fresh JVM, with the collector that the launcher uses. */
public final class Jvm {
    private Jvm() {}

    public static ProcessBuilder of(Bench bench, List<String> options, Class<?> main, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                // Or a full collection leaves up to 5% of the old generation as garbage, which would count as live.
                "-XX:MarkSweepDeadRatio=0",
                "-XX:+ExitOnOutOfMemoryError",
                "--enable-native-access=ALL-UNNAMED",
                // A killed process leaves the driver's native library behind.
                "-Djava.io.tmpdir=" + bench.directory(),
                "-cp",
                System.getProperty("java.class.path")));
        if (Runtime.version().feature() >= 23) {
            // Otherwise the JVM warns of Guice in the middle of the table.
            command.add("--sun-misc-unsafe-memory-access=allow");
        }
        command.addAll(options);
        command.add(main.getName());
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
    }
}

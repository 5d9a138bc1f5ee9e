package dev.laneway.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.spi.ToolProvider;

/** Builds jars with the JDK's own tools. */
final class Jars {
    /** The release's classes, which {@code released/regenerate} writes. */
    static final Path RELEASED = Path.of("released/api.jar");

    private Jars() {}

    static void compile(Path source, String classPath, Path classes) {
        run("javac", "--release", "21", "-proc:none", "-cp", classPath, "-d", classes.toString(), source.toString());
    }

    /** Packs a directory into a jar beside it. */
    static Path pack(Path directory) {
        Path jar = Path.of(directory + ".jar");
        run("jar", "--create", "--no-manifest", "--file", jar.toString(), "-C", directory.toString(), ".");
        return jar;
    }

    static void run(String tool, String... arguments) {
        StringWriter output = new StringWriter();
        PrintWriter writer = new PrintWriter(output, true);
        int status = ToolProvider.findFirst(tool).orElseThrow().run(writer, writer, arguments);
        assertThat(status).as("%s", output).isZero();
    }
}

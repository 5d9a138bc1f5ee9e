package dev.laneway.plugins.llm.media;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laneway.sdk.process.ChildCommand;
import dev.laneway.sdk.process.ChildProcess;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Runs {@link ConverterMain} in a JVM of its own. A small file can unpack to gigabytes or keep a decoder busy for good,
 * and there that costs only the one file.
 */
final class Converter {
    private static final Duration TIME_LIMIT = Duration.ofSeconds(60);
    private static final Semaphore RUNNING = new Semaphore(2, true);

    /** One class of each library that the program needs. In the plugin's jar they are all in one place. */
    private static final List<String> NEEDED = List.of(
            ConverterMain.class.getName(),
            "org.apache.pdfbox.Loader",
            "org.apache.pdfbox.io.IOUtils",
            "org.apache.fontbox.FontBoxFont",
            "org.apache.commons.logging.Log",
            "net.coobird.thumbnailator.Thumbnails");

    private Converter() {}

    static Converted convert(String kind, byte[] bytes) throws IOException, InterruptedException {
        RUNNING.acquire();
        try (ChildProcess child = command(kind).start()) {
            child.sendLine(Base64.getEncoder().encodeToString(bytes));
            FutureTask<Converted> result = new FutureTask<>(() -> read(child.output()));
            Thread.ofPlatform().daemon().name("llm-convert").start(result);
            return result.get(TIME_LIMIT.toSeconds(), TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            throw new IOException(Objects.requireNonNullElse(e.getCause(), e).getMessage(), e);
        } catch (TimeoutException e) {
            throw new IOException("reading it took over " + TIME_LIMIT.toSeconds() + " s", e);
        } finally {
            RUNNING.release();
        }
    }

    private static Converted read(InputStream output) throws IOException {
        DataInputStream in = new DataInputStream(new BufferedInputStream(output));
        try {
            String problem = in.readUTF();
            if (!problem.isEmpty()) {
                throw new IOException(problem);
            }
            String text = new String(in.readNBytes(in.readInt()), UTF_8);
            List<Picture> pictures = new ArrayList<>();
            for (int left = in.readInt(); left > 0; left--) {
                pictures.add(
                        new Picture("image/jpeg", Base64.getEncoder().encodeToString(in.readNBytes(in.readInt()))));
            }
            return new Converted(text, pictures);
        } catch (EOFException e) {
            throw new IOException("the program that reads it ended without a result", e);
        }
    }

    private static ChildCommand command(String kind) throws IOException {
        Set<String> classPath = new LinkedHashSet<>();
        for (String name : NEEDED) {
            classPath.add(locate(name));
        }
        return ChildCommand.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                List.of(
                        "-Xmx512m",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:-UsePerfData",
                        "-Xlog:disable",
                        "-Djava.awt.headless=true",
                        "-cp",
                        String.join(File.pathSeparator, classPath),
                        ConverterMain.class.getName(),
                        kind));
    }

    private static String locate(String className) throws IOException {
        try {
            return Path.of(Class.forName(className, false, Converter.class.getClassLoader())
                            .getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI())
                    .toString();
        } catch (ClassNotFoundException | URISyntaxException | RuntimeException e) {
            throw new IOException("the program that reads it cannot be started from this installation", e);
        }
    }
}

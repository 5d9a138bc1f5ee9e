package dev.laneway.core.plugin;

import dev.laneway.core.api.PluginInfo;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The directories that hold jars, in the order in which they win a duplicate id. */
final class JarDirectories {
    private static final Logger log = LoggerFactory.getLogger(JarDirectories.class);

    private final List<Path> directories = new ArrayList<>();
    private final Set<Path> watched = new HashSet<>();

    JarDirectories(List<Path> directories) {
        directories.forEach(this::add);
    }

    /** Marks a directory as one whose jars may change; a new one ranks last. Answers its jars' parent. */
    Path watch(Path directory) {
        Path normal = add(directory);
        watched.add(normal);
        return normal;
    }

    boolean isWatched(Path jar) {
        return watched.contains(jar.getParent());
    }

    /** Lower wins, and the embedding program is lowest. */
    int rank(PluginInfo plugin) {
        return plugin.jar().map(jar -> directories.indexOf(jar.getParent())).orElse(-1);
    }

    List<Path> jars() {
        return directories.stream()
                .flatMap(directory -> jarsIn(directory).stream())
                .toList();
    }

    /** Hidden files are skipped: copying tools and macOS keep their own there. */
    static boolean isJar(Path file) {
        String name = String.valueOf(file.getFileName());
        return name.endsWith(".jar") && !name.startsWith(".");
    }

    private Path add(Path directory) {
        Path normal = directory.toAbsolutePath().normalize();
        if (!directories.contains(normal)) {
            directories.add(normal);
        }
        return normal;
    }

    private static List<Path> jarsIn(Path directory) {
        try (Stream<Path> files = Files.list(directory)) {
            return files.filter(JarDirectories::isJar).sorted().toList();
        } catch (NoSuchFileException none) {
            return List.of();
        } catch (IOException | UncheckedIOException failure) {
            log.warn("The plugins in {} cannot be listed: {}", directory, failure.toString());
            return List.of();
        }
    }
}

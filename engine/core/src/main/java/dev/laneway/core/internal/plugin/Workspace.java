package dev.laneway.core.internal.plugin;

import dev.laneway.core.internal.sandbox.Sandboxes;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.process.Sandbox;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The host's files: plugins' state directories and private copies of jars. Nothing is made before it is needed. */
final class Workspace implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(Workspace.class);

    /** No plugin's id begins with a dot. */
    private static final String COPIES = ".jars";

    /** They hide the state root, but for each extension's own directory. */
    final Sandboxes sandboxes = new Sandboxes(System.getenv().getOrDefault("PATH", ""));

    private final Optional<Path> stateRoot;
    private @Nullable Path temporaryRoot;
    private @Nullable Path copies;

    Workspace(Optional<Path> stateRoot) {
        this.stateRoot = stateRoot;
        sandboxes.hide(stateRoot.stream().toList());
    }

    synchronized Path stateDirectory(String name) {
        try {
            return createPrivately(root().resolve(name));
        } catch (IOException failure) {
            throw new SetupException("its state directory cannot be made: " + failure, failure);
        }
    }

    /** Threads inherit it and may keep it for good, so it must hold nothing of a plugin. */
    Sandbox sandbox(String stateDirectoryName, Optional<Path> jar) {
        return sandboxes.of(() -> stateDirectory(stateDirectoryName), jar);
    }

    synchronized Path copy(Path jar) throws IOException {
        if (copies == null) {
            copies = root().resolve(COPIES);
            // A process that was killed has left its copies behind.
            delete(copies);
        }
        Path copy = Files.createTempFile(createPrivately(copies), "plugin-", ".jar");
        try (OutputStream out = Files.newOutputStream(copy)) {
            Files.copy(jar, out);
        } catch (IOException failure) {
            delete(copy);
            throw failure;
        }
        return copy;
    }

    @Override
    public synchronized void close() {
        sandboxes.close();
        if (copies != null) {
            delete(copies);
        }
        if (temporaryRoot != null) {
            delete(temporaryRoot);
        }
    }

    static Path createPrivately(Path directory) throws IOException {
        if (Files.isDirectory(directory)) {
            return directory;
        }
        return FileSystems.getDefault().supportedFileAttributeViews().contains("posix")
                ? Files.createDirectories(
                        directory, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")))
                : Files.createDirectories(directory);
    }

    static void delete(Path tree) {
        if (!Files.exists(tree)) {
            return;
        }
        try (Stream<Path> paths = Files.walk(tree)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(path);
            }
        } catch (IOException | UncheckedIOException failure) {
            log.warn("Cannot delete {}: {}", tree, failure.toString());
        }
    }

    private Path root() throws IOException {
        if (stateRoot.isPresent()) {
            return stateRoot.get();
        }
        if (temporaryRoot == null) {
            temporaryRoot = Files.createTempDirectory("laneway-plugins-");
            sandboxes.hide(List.of(temporaryRoot));
        }
        return temporaryRoot;
    }
}

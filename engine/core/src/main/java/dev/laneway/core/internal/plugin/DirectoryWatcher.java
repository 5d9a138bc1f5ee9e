package dev.laneway.core.internal.plugin;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_DELETE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.ClosedWatchServiceException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reports which jars of a directory have changed, once they have been left alone for a moment. */
final class DirectoryWatcher implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(DirectoryWatcher.class);

    private final Path directory;
    private final Duration quiet;
    private final Consumer<Predicate<Path>> listener;
    private final WatchService service;
    private final Thread thread;

    DirectoryWatcher(Path directory, Duration quiet, Consumer<Predicate<Path>> listener) throws IOException {
        this.directory = directory;
        this.quiet = quiet;
        this.listener = listener;
        Workspace.createPrivately(directory);
        service = directory.getFileSystem().newWatchService();
        try {
            register();
            // The directory itself may be swapped for another, which only its parent sees.
            Path parent = directory.getParent();
            if (parent != null && Files.isReadable(parent)) {
                parent.register(service, ENTRY_CREATE, ENTRY_DELETE);
            }
        } catch (IOException failure) {
            service.close();
            throw failure;
        }
        thread = Thread.ofVirtual().name("plugin-watcher").start(this::follow);
    }

    static List<Path> jarsIn(Path directory) {
        try (Stream<Path> files = Files.list(directory)) {
            return files.filter(DirectoryWatcher::isJar).sorted().toList();
        } catch (NoSuchFileException none) {
            return List.of();
        } catch (IOException | UncheckedIOException failure) {
            log.warn("The plugins in {} cannot be listed: {}", directory, failure.toString());
            return List.of();
        }
    }

    /** Hidden files are skipped: copying tools and macOS keep their own there. */
    private static boolean isJar(Path file) {
        String name = String.valueOf(file.getFileName());
        return name.endsWith(".jar") && !name.startsWith(".");
    }

    @Override
    public void close() {
        thread.interrupt();
        try {
            service.close();
        } catch (IOException failure) {
            log.warn("Cannot stop watching {}: {}", directory, failure.toString());
        }
    }

    private void register() throws IOException {
        directory.register(service, ENTRY_CREATE, ENTRY_MODIFY, ENTRY_DELETE);
    }

    private void follow() {
        try {
            while (true) {
                report(awaitChanges());
            }
        } catch (InterruptedException | ClosedWatchServiceException closed) {
            log.debug("No longer watching {}", directory);
        }
    }

    /** The jars that changed; the directory itself stands for all of them. */
    private Set<Path> awaitChanges() throws InterruptedException {
        Set<Path> changed = new HashSet<>();
        long quietFrom = 0;
        while (true) {
            WatchKey key = changed.isEmpty()
                    ? service.take()
                    : service.poll(quietFrom - System.nanoTime(), TimeUnit.NANOSECONDS);
            if (key == null) {
                return changed;
            }
            for (WatchEvent<?> event : key.pollEvents()) {
                Path file = event.context() instanceof Path name ? ((Path) key.watchable()).resolve(name) : directory;
                if (file.equals(directory) || (directory.equals(file.getParent()) && isJar(file))) {
                    changed.add(file);
                    quietFrom = System.nanoTime() + quiet.toNanos();
                }
            }
            key.reset();
        }
    }

    private void report(Set<Path> changed) {
        boolean all = changed.contains(directory);
        try {
            if (all && Files.isDirectory(directory)) {
                register();
            }
            listener.accept(jar -> all ? directory.equals(jar.getParent()) : changed.contains(jar));
        } catch (IOException | RuntimeException failure) {
            log.error("A change in {} could not be followed", directory, failure);
        }
    }
}

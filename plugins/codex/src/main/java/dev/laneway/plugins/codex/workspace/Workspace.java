package dev.laneway.plugins.codex.workspace;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The directory that all conversations share. The first turn to enter prepares it and the last to leave has it swept,
 * so neither meets a running command. Any thread may call these methods.
 */
public final class Workspace {
    private static final Logger log = LoggerFactory.getLogger(Workspace.class);

    /**
     * A mount needs something to cover. Codex makes the last three itself, but counts their users in {@code TMPDIR}:
     * as each conversation has its own, one command's end would uncover them for another's.
     */
    private static final List<String> MOUNT_POINTS = List.of(".git", ".git/hooks", ".codex", ".agents", ".aws");

    private final Path directory;
    private final TemporaryFiles temporaryFiles;
    private final GitGuard guard;
    private final Lock lock = new ReentrantLock();
    private final List<Path> placeholders = new ArrayList<>();
    private Access shared;
    private int turns;

    /** Touches no file. Both paths are real. */
    public Workspace(Path directory, Path stateDirectory, InstantSource clock) {
        this.directory = directory;
        temporaryFiles = new TemporaryFiles(stateDirectory.resolve("tmp"), clock);
        guard = new GitGuard(directory, stateDirectory.resolve("tmp"), stateDirectory);
        shared = Access.toRead(directory);
    }

    /** The caller closes the result once Codex starts no more commands for the turn. */
    public Use enter(String conversationId) throws IOException, InterruptedException {
        lock.lockInterruptibly();
        try {
            Path temporary = temporaryFiles.open(conversationId);
            if (turns == 0) {
                shared = prepare();
            }
            turns++;
            return new Use(temporary, shared);
        } catch (IOException e) {
            log.warn("Could not prepare Codex's workspace", e);
            throw new IOException("its workspace could not be prepared; the gateway's log has the cause", e);
        } finally {
            lock.unlock();
        }
    }

    /** Deletes a conversation's temporary files. What it wrote in the workspace is everybody's, and stays. */
    public void forget(String conversationId) throws IOException {
        temporaryFiles.delete(conversationId);
    }

    private Access prepare() throws IOException {
        // To root everything is writable, so the permissions are read as well.
        if (!Files.isWritable(directory)
                || !PosixFilePermissions.toString(Files.getPosixFilePermissions(directory))
                        .contains("w")) {
            return Access.toRead(directory);
        }
        guard.record();
        for (String name : MOUNT_POINTS) {
            Path path = directory.resolve(name);
            Path parent = path.resolveSibling("");
            if (Files.isDirectory(parent, NOFOLLOW_LINKS)
                    && Files.isWritable(parent)
                    && Files.notExists(path, NOFOLLOW_LINKS)) {
                placeholders.add(Files.createDirectory(path));
            }
        }
        // A file or a link leads to a repository elsewhere, which Codex keeps read-only.
        Path git = directory.resolve(".git");
        if (!Files.isDirectory(git, NOFOLLOW_LINKS)) {
            return new Access(List.of(directory), List.of(), Map.of());
        }
        Path config = git.resolve("config");
        boolean isCodexsOwn =
                GitConfig.read(config).values("laneway\\.writable").contains("true");
        List<Path> readOnly = (isCodexsOwn ? Stream.of(git.resolve("hooks")) : Stream.of(git.resolve("hooks"), config))
                .filter(path -> Files.exists(path) && !Files.isSymbolicLink(path))
                .toList();
        return new Access(List.of(directory, git), readOnly, Map.of());
    }

    private void leave() throws IOException {
        lock.lock();
        try {
            if (--turns == 0) {
                guard.sweep();
                removeEmptyPlaceholders();
            }
        } catch (IOException e) {
            log.error("Could not check {} for what git would run. Run no git there until this is mended", directory, e);
            throw new IOException("its workspace could not be checked; the gateway's log has the cause", e);
        } finally {
            lock.unlock();
        }
    }

    private void removeEmptyPlaceholders() throws IOException {
        while (!placeholders.isEmpty()) {
            Path placeholder = placeholders.removeLast();
            if (Files.isDirectory(placeholder, NOFOLLOW_LINKS)
                    && Directories.entries(placeholder).isEmpty()) {
                Files.delete(placeholder);
            }
        }
    }

    /** One turn's use of the workspace. */
    public final class Use implements AutoCloseable {
        private final Path temporaryDirectory;
        private final Access access;

        private Use(Path temporaryDirectory, Access shared) {
            this.temporaryDirectory = temporaryDirectory;
            access = new Access(
                    Stream.concat(shared.writable().stream(), Stream.of(temporaryDirectory))
                            .toList(),
                    shared.readOnly(),
                    TemporaryFiles.environment(temporaryDirectory));
        }

        public Path temporaryDirectory() {
            return temporaryDirectory;
        }

        public Access access() {
            return access;
        }

        /** Also sweeps on an interrupted thread: the streams of {@link Files} ignore interrupts. */
        @Override
        public void close() throws IOException {
            SandboxProcesses.kill(temporaryDirectory);
            leave();
        }
    }
}

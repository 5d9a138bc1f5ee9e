package dev.laneway.plugins.codex.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/**
 * The processes in one conversation's sandboxes, on Linux. They outlive both Codex's word that it has ended them and
 * Codex itself, by long enough to write after a sweep. Only they have the conversation's temporary directory mounted.
 */
final class SandboxProcesses {
    private static final Duration PATIENCE = Duration.ofSeconds(2);
    private static final Duration PAUSE = Duration.ofMillis(5);

    private SandboxProcesses() {}

    /** One that is still there after the wait is held up in the kernel, and runs no more code of its own. */
    static void kill(Path temporaryDirectory) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        List<ProcessHandle> left = find(temporaryDirectory);
        while (!left.isEmpty()) {
            left.forEach(ProcessHandle::destroyForcibly);
            LockSupport.parkNanos(PAUSE.toNanos());
            left = System.nanoTime() - deadline < 0 ? find(temporaryDirectory) : List.of();
        }
    }

    private static List<ProcessHandle> find(Path temporaryDirectory) {
        String mountPoint = temporaryDirectory.toString().replace("\\", "\\134").replace(" ", "\\040");
        Optional<Path> ours = mountNamespace(ProcessHandle.current());
        return ProcessHandle.allProcesses()
                .filter(process -> !mountNamespace(process).equals(ours))
                .filter(process -> mounts(process).contains(" " + mountPoint + " "))
                .toList();
    }

    private static Optional<Path> mountNamespace(ProcessHandle process) {
        try {
            return Optional.of(Files.readSymbolicLink(Path.of("/proc/" + process.pid() + "/ns/mnt")));
        } catch (IOException goneOrAnotherUsers) {
            return Optional.empty();
        }
    }

    private static String mounts(ProcessHandle process) {
        try {
            return new String(Files.readAllBytes(Path.of("/proc/" + process.pid() + "/mountinfo")), UTF_8);
        } catch (IOException gone) {
            return "";
        }
    }
}

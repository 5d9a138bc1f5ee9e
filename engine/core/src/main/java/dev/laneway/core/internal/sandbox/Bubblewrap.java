package dev.laneway.core.internal.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.laneway.sdk.process.ChildCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;

/** The program {@code bwrap}, once it has been seen to work. */
final class Bubblewrap {
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    /**
     * There is no --die-with-parent: it follows the thread that started the child, which may end at any time. The child
     * stays in the process group that the SDK ends, and has no terminal.
     */
    private static final List<String> ALWAYS =
            List.of("--unshare-user --unshare-pid --unshare-ipc --cap-drop ALL --ro-bind / / --dev /dev --proc /proc"
                    .split(" "));

    /**
     * Root needs that one capability to make a user namespace, as an agent's own sandbox does. The kernel lets root write
     * its settings with no capability at all.
     */
    private static final List<String> AS_ROOT =
            List.of("--cap-add", "CAP_SETFCAP", "--ro-bind", "/proc/sys", "/proc/sys");

    private final List<String> start = new ArrayList<>();

    private Bubblewrap(Path program) throws IOException {
        start.add(program.toString());
        start.addAll(ALWAYS);
        if (Files.getAttribute(Path.of("/proc/self"), "unix:uid").equals(0)) {
            start.addAll(AS_ROOT);
        }
    }

    /** @throws IOException if it is missing or does not work, with the cause and the remedy as sentences */
    static Bubblewrap find(String searchPath) throws IOException {
        if (!System.getProperty("os.name").equals("Linux")) {
            throw new IOException("Laneway has a sandbox only on Linux.");
        }
        Path program;
        try {
            program = ChildCommand.of("bwrap", List.of())
                    .withEnvironment(Map.of("PATH", searchPath))
                    .executable();
        } catch (IOException missing) {
            throw new IOException("The program bwrap is not on the PATH. Install the package bubblewrap.", missing);
        }
        Bubblewrap found = new Bubblewrap(program);
        found.tryOut();
        return found;
    }

    List<String> command(List<String> mounts, Path directory, List<String> child) {
        List<String> words = new ArrayList<>(start);
        words.addAll(mounts);
        words.addAll(List.of("--chdir", directory.toString(), "--"));
        words.addAll(child);
        return words;
    }

    private void tryOut() throws IOException {
        ProcessBuilder trial = new ProcessBuilder(command(List.of(), Path.of("/"), List.of("/bin/sh", "-c", ":")));
        trial.environment().clear();
        Process process = trial.redirectErrorStream(true).start();
        try {
            Uninterruptibles.getUninterruptibly(process.onExit(), PATIENCE);
        } catch (ExecutionException | TimeoutException e) {
            process.destroyForcibly();
            throw new IOException("The program bwrap did not answer within " + PATIENCE.toSeconds() + " s.", e);
        }
        if (process.exitValue() != 0) {
            String said = new String(process.getInputStream().readNBytes(400), UTF_8);
            throw new IOException(
                    "The program bwrap fails with \"" + said.strip().replaceAll("\\s+", " ")
                            + "\". Let this user create user namespaces, which containers and AppArmor often forbid.");
        }
    }
}

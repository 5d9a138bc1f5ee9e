package dev.laneway.acceptance.rig;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs a class of the tests with a network and a table of processes of its own. The network has only a loopback interface.
 * Neither has a name, so the kernel removes both, with every process in them, when the class ends or its starter dies.
 */
public final class Namespace {
    private static final String OUTSIDE = "laneway.outerNetwork";

    private Namespace() {}

    /** Needs root, util-linux and iproute2. Without them the process fails, and its output says why. */
    public static ProcessBuilder of(Class<?> main, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of("setpriv", "--pdeathsig", "KILL"));
        command.addAll(List.of("unshare", "--net", "--pid", "--mount-proc", "--kill-child"));
        // The shell stays, as the first process, to collect orphans.
        command.addAll(List.of("sh", "-c", "PATH=$PATH:/usr/sbin; ip link set lo up && \"$@\"; exit", "sh"));
        command.addAll(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                // Its file is named after the process id, which another namespace has too.
                "-XX:-UsePerfData",
                "-D" + OUTSIDE + "=" + network(),
                "-Dlaneway.checkout=" + System.getProperty("laneway.checkout"),
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command);
    }

    /** Whether this process was started so, and may therefore change its network. */
    static boolean isInside() throws IOException {
        return !System.getProperty(OUTSIDE, network()).equals(network());
    }

    private static String network() throws IOException {
        return Files.readSymbolicLink(Path.of("/proc/self/ns/net")).toString();
    }
}

package dev.laneway.plugins.acp;

import dev.laneway.sdk.process.ChildCommand;
import dev.laneway.sdk.process.ChildProcess;
import dev.laneway.sdk.runtime.ForgettingRuntime.Leftovers;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;

/** Deletes an agent's sessions as far as it can be made to, and says what is left. Some agents only archive them. */
final class SessionDeletion {
    private static final String ADVICE = " Set runtimes.acp.deleteCommand to a program that deletes a session.";

    /** How far below the plugin's directory an agent's own files are looked for. */
    private static final int DEPTH = 8;

    private final AcpSettings settings;
    private final Agent agent;

    SessionDeletion(AcpSettings settings, Agent agent) {
        this.settings = settings;
        this.agent = agent;
    }

    Leftovers delete(List<String> sessions) throws IOException, InterruptedException {
        List<String> warnings = new ArrayList<>();
        for (String session : sessions) {
            boolean isGone = agent.discard(session);
            if (settings.deletion().isPresent()) {
                run(settings.deletion().get(), session).ifPresent(warnings::add);
            } else if (!isGone) {
                warnings.add("The ACP agent did not delete its session " + session + "." + ADVICE);
            }
        }
        List<Path> files = agentsFiles();
        files.stream()
                .filter(file -> sessions.stream().anyMatch(String.valueOf(file.getFileName())::contains))
                .forEach(file -> warnings.add("The ACP agent has kept " + file + "."
                        + (settings.deletion().isEmpty() ? ADVICE : "")));
        return new Leftovers(
                files.stream()
                        .filter(file -> file.toString().matches(".*\\.(sqlite3?|db)"))
                        .toList(),
                warnings);
    }

    /** A failure is not tried again, since such a program also fails for a session that is gone. */
    private static Optional<String> run(Function<String, ChildCommand> deletion, String session)
            throws IOException, InterruptedException {
        if (session.startsWith("-")) {
            return Optional.of(
                    "The ACP session " + session + " was not deleted, because its id would pass for an option.");
        }
        try (ChildProcess child = deletion.apply(session).start()) {
            Thread.startVirtualThread(() -> discardOutput(child));
            int status = child.onExit().get();
            return status == 0
                    ? Optional.empty()
                    : Optional.of("runtimes.acp.deleteCommand ended with the status " + status + " for the session "
                            + session + ": " + child.errorTail());
        } catch (ExecutionException e) {
            throw new IOException(e);
        }
    }

    private static void discardOutput(ChildProcess child) {
        try {
            child.output().transferTo(OutputStream.nullOutputStream());
        } catch (IOException ended) {
            // Its status says how it went.
        }
    }

    /** Those in the plugin's directory, without the workspace, whose files are the users' work. Follows no link. */
    private List<Path> agentsFiles() throws IOException {
        List<Path> files = new ArrayList<>();
        Files.walkFileTree(settings.state().toAbsolutePath(), Set.of(), DEPTH, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes) {
                return directory.equals(settings.workspace()) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (attributes.isRegularFile()) {
                    files.add(file);
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException goneMeanwhile) {
                return FileVisitResult.CONTINUE;
            }
        });
        return files;
    }
}

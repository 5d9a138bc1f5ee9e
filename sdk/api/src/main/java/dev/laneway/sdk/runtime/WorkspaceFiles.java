package dev.laneway.sdk.runtime;

import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.process.Sandbox;
import java.io.IOException;
import java.net.URLConnection;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Reads the files that an agent names, and only from its own directories. The gateway can read more than a sandboxed
 * agent, so it must not be led outside: by the path, by a link, or by what the agent changes while the file is read.
 *
 * <p>No symbolic link is followed, wherever it leads, and a file with a second hard link is refused. This needs a
 * {@link java.nio.file.SecureDirectoryStream}, which Java has on Linux; without one, every file is refused. Any thread
 * may call these methods.
 */
public final class WorkspaceFiles {
    private final List<Path> directories;
    private final Sandbox sandbox = Sandbox.current();

    private WorkspaceFiles(List<Path> directories) {
        this.directories = directories;
    }

    /**
     * Touches no file. The directories' own paths may hold links. Wherever those lead, nothing that the caller's
     * {@link Sandbox} hides is read.
     *
     * @param workspace where a relative path begins
     * @param others more directories that are the run's own, such as one for its temporary files
     */
    public static WorkspaceFiles of(Path workspace, Path... others) {
        return new WorkspaceFiles(Stream.concat(Stream.of(workspace), Arrays.stream(others))
                .map(directory -> directory.toAbsolutePath().normalize())
                .toList());
    }

    /**
     * Reads a file into memory, ready for {@link Reply#sendFile}. Its media type comes from its name.
     *
     * @param path relative to the workspace, or absolute and inside one of the directories
     * @throws IOException if it is refused or cannot be read. The message tells a model what to do, and reveals nothing
     *     about what lies outside.
     */
    public Attachment read(String path) throws IOException, InterruptedException {
        Path wanted;
        try {
            wanted = directories.getFirst().resolve(path).normalize();
        } catch (InvalidPathException e) {
            throw new IOException("That path has a character that cannot be used. Give the file a plain name.", e);
        }
        for (Path directory : directories) {
            // An agent's commands print the real path of their directory, and its instructions may have the other.
            Path root = real(directory);
            Path file = wanted.startsWith(directory) ? root.resolve(directory.relativize(wanted)) : wanted;
            if (file.startsWith(root)) {
                if (sandbox.hides(file)) {
                    throw new IOException("That path is hidden from agents, so nothing there can be sent.");
                }
                byte[] bytes = new ConfinedRead(root, root.relativize(file), ConfinedRead::open).run();
                String name = String.valueOf(wanted.getFileName());
                return Attachment.of(name, mediaTypeOf(name), bytes);
            }
        }
        throw new IOException("That path is outside the workspace, " + directories.getFirst()
                + ". Only a file inside it can be sent.");
    }

    private static Path real(Path directory) throws IOException {
        return directory.toFile().getCanonicalFile().toPath();
    }

    private static String mediaTypeOf(String name) {
        // The ending alone, because the JDK reads a name as part of an address, in which # and ? end it.
        String ending = name.substring(Math.max(0, name.lastIndexOf('.')));
        return Objects.requireNonNullElse(URLConnection.guessContentTypeFromName(ending), "application/octet-stream");
    }
}

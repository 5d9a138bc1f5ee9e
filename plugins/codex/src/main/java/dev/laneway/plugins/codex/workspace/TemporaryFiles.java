package dev.laneway.plugins.codex.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A temporary directory for each conversation, which also holds the git settings of its commands. */
final class TemporaryFiles {
    static final Duration LIFETIME = Duration.ofDays(7);

    private static final Logger log = LoggerFactory.getLogger(TemporaryFiles.class);
    private static final Duration PRUNING_INTERVAL = Duration.ofHours(1);
    private static final String GIT_CONFIG = ".gitconfig";
    private static final String GIT_TEMPLATE = ".git-template";

    /** Git commits nothing without an author. The user's own file outranks this one, if commands may read it. */
    private static final String GIT_DEFAULTS = """
            [user]
            \tname = Codex
            \temail = codex@localhost
            [include]
            \tpath = ~/.gitconfig
            """;

    private final Path root;
    private final InstantSource clock;
    private Instant nextPruning = Instant.MIN;

    TemporaryFiles(Path root, InstantSource clock) {
        this.root = root;
        this.clock = clock;
    }

    /** Only a new directory is written to: in any other, a command may have left a link. */
    Path open(String conversationId) throws IOException {
        Path directory = directoryOf(conversationId);
        if (!Files.exists(directory)) {
            Files.writeString(Directories.createPrivate(directory).resolve(GIT_CONFIG), GIT_DEFAULTS);
            // The template has no sample hooks, which could not be copied, and marks a repository as Codex's own.
            Files.writeString(
                    Files.createDirectory(directory.resolve(GIT_TEMPLATE)).resolve("config"),
                    "[laneway]\n\twritable = true\n");
        }
        Directories.openToOwner(directory);
        Files.setLastModifiedTime(directory, FileTime.from(clock.instant()));
        prune();
        return directory;
    }

    void delete(String conversationId) throws IOException {
        Path directory = directoryOf(conversationId);
        if (Files.exists(directory, NOFOLLOW_LINKS)) {
            Directories.deleteTree(directory);
        }
    }

    private Path directoryOf(String conversationId) {
        return root.resolve(
                UUID.nameUUIDFromBytes(conversationId.getBytes(UTF_8)).toString());
    }

    static Map<String, String> environment(Path directory) {
        return Map.of(
                "TMPDIR", directory.toString(),
                "GIT_CONFIG_GLOBAL", directory.resolve(GIT_CONFIG).toString(),
                "GIT_TEMPLATE_DIR", directory.resolve(GIT_TEMPLATE).toString());
    }

    /** A conversation may never end. */
    private void prune() throws IOException {
        Instant now = clock.instant();
        if (now.isBefore(nextPruning)) {
            return;
        }
        nextPruning = now.plus(PRUNING_INTERVAL);
        for (Path directory : Directories.entries(root)) {
            try {
                if (Files.getLastModifiedTime(directory).toInstant().isBefore(now.minus(LIFETIME))) {
                    Directories.deleteTree(directory);
                }
            } catch (IOException e) {
                log.warn("Could not delete Codex's temporary files in {}", directory, e);
            }
        }
    }
}

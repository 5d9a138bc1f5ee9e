package dev.laneway.plugins.codex.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes out of a workspace whatever commands have added that git would run outside the sandbox.
 *
 * <p>Read-only mounts cannot do this alone. Git makes its lock files directly in {@code .git}, so that directory must
 * accept new files, {@code commondir} among them; and a command can make a repository anywhere. So the operator's own
 * {@link GitFiles} are recorded before commands run, and the others are set aside afterwards. The record is a file,
 * because a crash must not make a planted hook the operator's.
 *
 * <p>No command may be running during either step: it could swap a directory for a link that leads out of the workspace.
 */
final class GitGuard {
    private static final Logger log = LoggerFactory.getLogger(GitGuard.class);
    private static final int MAX_READ_BYTES = 16 << 20;

    private final Path workspace;
    private final Path temporaryFiles;
    private final Path record;
    private final Path setAside;

    GitGuard(Path workspace, Path temporaryFiles, Path stateDirectory) {
        this.workspace = workspace;
        this.temporaryFiles = temporaryFiles;
        record = stateDirectory.resolve("git-" + digest(workspace.toString()).substring(0, 16));
        setAside = stateDirectory.resolve("set-aside");
    }

    /** Accepts what the workspace holds as the operator's own, after finishing a sweep that a crash prevented. */
    void record() throws IOException {
        sweep();
        Set<String> accepted = new HashSet<>();
        new GitFiles(workspace, temporaryFiles, new GitFiles.Visitor() {
                    @Override
                    public void config(Path file) throws IOException {
                        accepted.add(fingerprint(file));
                        if (Files.isReadable(file)) {
                            GitConfig.read(file).lines().forEach(line -> accepted.add(fingerprint(file, line)));
                        }
                    }

                    @Override
                    public void file(Path file) throws IOException {
                        accepted.add(fingerprint(file));
                    }
                })
                .visitAll();
        // Never written through a link, which Codex could have left here.
        Path draft = Path.of(record + ".new");
        Files.deleteIfExists(draft);
        Files.move(Files.write(draft, accepted, CREATE_NEW), record, ATOMIC_MOVE);
    }

    /** Sets aside what is new since the record was made. If this fails, the record stays for another try. */
    void sweep() throws IOException {
        if (!Files.exists(record)) {
            return;
        }
        Set<String> accepted = Set.copyOf(Files.readAllLines(record));
        new GitFiles(workspace, temporaryFiles, new GitFiles.Visitor() {
                    @Override
                    public void config(Path file) throws IOException {
                        if (!accepted.contains(fingerprint(file))) {
                            keepHarmlessLines(file, accepted);
                        }
                    }

                    @Override
                    public void file(Path file) throws IOException {
                        if (!accepted.contains(fingerprint(file))) {
                            setAside(file);
                        }
                    }
                })
                .visitAll();
        Files.delete(record);
    }

    private void keepHarmlessLines(Path file, Set<String> accepted) throws IOException {
        if (!Files.isReadable(file)) {
            setAside(file);
            return;
        }
        GitConfig config = GitConfig.read(file);
        List<GitConfig.Line> kept = config.lines().stream()
                .filter(line -> line.isHarmless(workspace) || accepted.contains(fingerprint(file, line)))
                .toList();
        if (!config.isWhole() || kept.size() < config.lines().size()) {
            Set<PosixFilePermission> permissions = Files.getPosixFilePermissions(file);
            setAside(file);
            Files.setPosixFilePermissions(Files.write(file, GitConfig.bytesOf(kept), CREATE_NEW), permissions);
        }
    }

    /** Nothing is deleted, since the operator may have made the change while a turn ran. */
    private void setAside(Path file) throws IOException {
        Path directory = file.resolveSibling("");
        if (!Files.isWritable(directory)) {
            Directories.openToOwner(directory);
        }
        Path place = Files.createTempDirectory(Directories.createPrivate(setAside), LocalDate.now(ZoneOffset.UTC) + "-")
                .resolve("file");
        Files.move(file, place);
        log.warn(
                "{} changed during a Codex turn, and git could have run it outside the sandbox. It is now at {}",
                file.toString().replaceAll("\\p{Cc}", "?"),
                place);
    }

    private static String fingerprint(Path file, GitConfig.Line line) {
        return digest(file + "\0" + line.header() + "\0" + line.text());
    }

    private static String fingerprint(Path file) throws IOException {
        if (Files.isSymbolicLink(file)) {
            return digest(file + "\0link\0" + Files.readSymbolicLink(file));
        }
        // A sparse file costs a command nothing, however long it takes to read.
        if (Files.size(file) > MAX_READ_BYTES) {
            return digest(file + "\0changed\0" + Files.getAttribute(file, "unix:ctime"));
        }
        MessageDigest content = sha256();
        if (Files.isRegularFile(file, NOFOLLOW_LINKS) && Files.isReadable(file)) {
            try (InputStream in = Files.newInputStream(file)) {
                in.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), content));
            }
        }
        return digest(
                file + "\0" + Files.isExecutable(file) + "\0" + HexFormat.of().formatHex(content.digest()));
    }

    private static String digest(String text) {
        return HexFormat.of().formatHex(sha256().digest(text.getBytes(UTF_8)));
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }
}

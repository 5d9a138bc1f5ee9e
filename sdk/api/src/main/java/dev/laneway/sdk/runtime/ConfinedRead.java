package dev.laneway.sdk.runtime;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.READ;

import dev.laneway.sdk.Attachment;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SecureDirectoryStream;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Reads one file below a directory in which an agent may be renaming things meanwhile.
 *
 * <p>Each directory on the way is held open, and the next name is opened relative to it. So no symbolic link is followed,
 * whenever it appears. That leaves a hard link or a special file that takes the file's name just as it is opened, and
 * Java cannot ask what an open channel is. But to take the name, it must rename or unlink the checked file, which moves
 * that file's change time, and nobody can set that time back. The bytes count only if it has stood still.
 */
final class ConfinedRead {
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    /** Longer than a tick of the kernel's file clock, within which a second change would leave the same time. */
    private static final long SETTLING_MILLIS = 25;

    private static final int MAX_DEPTH = 100;

    /** Nothing can end the opening of a FIFO that was swapped in, so the threads that this may cost are bounded. */
    private static final Semaphore READERS = new Semaphore(64);

    private final Path root;
    private final Path relative;
    private final Opener opener;

    /** The root is a real path. The relative one is normalized, and does not lead upwards. */
    ConfinedRead(Path root, Path relative, Opener opener) {
        this.root = root;
        this.relative = relative;
        this.opener = opener;
    }

    static InputStream open(SecureDirectoryStream<Path> directory, Path name) throws IOException {
        return Channels.newInputStream(directory.newByteChannel(name, Set.of(READ, NOFOLLOW_LINKS)));
    }

    byte[] run() throws IOException, InterruptedException {
        return run(PATIENCE);
    }

    byte[] run(Duration patience) throws IOException, InterruptedException {
        if (relative.toString().isEmpty()) {
            throw new IOException("That path names no file. Give the path of one inside the workspace.");
        }
        if (relative.getNameCount() > MAX_DEPTH) {
            throw new IOException("That path has over " + MAX_DEPTH + " parts. Copy the file to a shorter one.");
        }
        if (!READERS.tryAcquire(patience.toMillis(), TimeUnit.MILLISECONDS)) {
            throw new IOException("Too many files are being read. Try again later.");
        }
        FutureTask<byte[]> reading = new FutureTask<>(this::readFromRoot);
        Thread.ofPlatform().daemon().name("laneway-workspace-read").start(() -> {
            reading.run();
            READERS.release();
        });
        try {
            return reading.get(patience.toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
            throw new IOException(relative + " could not be read in time. Send a copy of it.", e);
        } catch (ExecutionException e) {
            throw explained(Objects.requireNonNullElse(e.getCause(), e));
        } finally {
            reading.cancel(true);
        }
    }

    private byte[] readFromRoot() throws IOException, InterruptedException {
        try (DirectoryStream<Path> directory = Files.newDirectoryStream(root)) {
            if (directory instanceof SecureDirectoryStream<Path> secure) {
                requireRoot(secure);
                return readFrom(secure, 0);
            }
            throw new IOException("Java cannot read a workspace safely on this system, so no file in it can be sent.");
        }
    }

    /** The agent may have swapped a part of the root for a link. What was opened then has other directories above it. */
    private void requireRoot(SecureDirectoryStream<Path> opened) throws IOException {
        Path upwards = Path.of(".");
        for (Path above = root; above != null; above = above.getParent()) {
            requireSame(
                    Files.readAttributes(above, BasicFileAttributes.class, NOFOLLOW_LINKS)
                            .fileKey(),
                    entry(opened, upwards).fileKey());
            upwards = upwards.resolve("..");
        }
    }

    private byte[] readFrom(SecureDirectoryStream<Path> directory, int depth) throws IOException, InterruptedException {
        Path name = relative.getName(depth);
        Path reached = relative.subpath(0, depth + 1);
        BasicFileAttributes entry = entry(directory, name);
        if (entry.isSymbolicLink()) {
            throw new IOException(reached + " is a symbolic link, and links are not followed."
                    + " Give the path of a real file inside the workspace.");
        }
        if (reached.equals(relative)) {
            return readFile(directory, name);
        }
        if (!entry.isDirectory()) {
            throw new IOException(reached + " is not a directory.");
        }
        // With the dot, opening cannot block on a FIFO. It can follow a link that has just come, hence the comparison.
        try (SecureDirectoryStream<Path> next = directory.newDirectoryStream(name.resolve("."))) {
            requireSame(
                    next.getFileAttributeView(BasicFileAttributeView.class)
                            .readAttributes()
                            .fileKey(),
                    entry(directory, name).fileKey());
            return readFrom(next, depth + 1);
        }
    }

    private byte[] readFile(SecureDirectoryStream<Path> directory, Path name) throws IOException, InterruptedException {
        Version checked = check(directory, name);
        long age = System.currentTimeMillis() - checked.changed().toMillis();
        Thread.sleep(Math.clamp(SETTLING_MILLIS - age, 0, SETTLING_MILLIS));
        requireSame(checked, check(directory, name));
        byte[] bytes;
        try (InputStream content = opener.open(directory, name)) {
            bytes = content.readNBytes((int) checked.size());
        }
        requireSame(checked, check(directory, name));
        return bytes;
    }

    private Version check(SecureDirectoryStream<Path> directory, Path name) throws IOException {
        BasicFileAttributes entry = entry(directory, name);
        if (entry.isDirectory()) {
            throw new IOException(relative + " is a directory. Pack it into an archive, and send that.");
        }
        if (!entry.isRegularFile()) {
            throw new IOException(relative + " is not a regular file. Write its content to one, and send that.");
        }
        // Only a path gives these. It could lead elsewhere by now, so the key must show that it is the same file.
        Map<String, Object> unix =
                Files.readAttributes(root.resolve(relative), "unix:fileKey,nlink,ctime", NOFOLLOW_LINKS);
        requireSame(entry.fileKey(), Objects.requireNonNull(unix.get("fileKey")));
        if (!Objects.equals(unix.get("nlink"), 1)) {
            throw new IOException(relative + " is a hard link, so it may be a file from outside the workspace."
                    + " If it is your own, send a copy of it.");
        }
        if (entry.size() == 0) {
            throw new IOException(relative + " is empty, and an empty file cannot be sent.");
        }
        if (entry.size() > Attachment.MAX_BYTES) {
            throw new IOException("%s has %d bytes, and the limit is %d MiB. Compress it or split it."
                    .formatted(relative, entry.size(), Attachment.MAX_BYTES >> 20));
        }
        return new Version(entry.fileKey(), (FileTime) Objects.requireNonNull(unix.get("ctime")), entry.size());
    }

    private static BasicFileAttributes entry(SecureDirectoryStream<Path> directory, Path name) throws IOException {
        return directory
                .getFileAttributeView(name, BasicFileAttributeView.class, NOFOLLOW_LINKS)
                .readAttributes();
    }

    private void requireSame(Object expected, Object found) throws IOException {
        if (!expected.equals(found)) {
            throw new IOException(
                    relative + " changed while it was read. Send it once it is complete, or send a copy.");
        }
    }

    private IOException explained(Throwable failure) {
        String message = switch (failure) {
            case NoSuchFileException unused -> "There is no file " + relative + " in " + root + ".";
            case AccessDeniedException unused -> "The permissions of " + relative + " do not let it be read.";
            case FileSystemException other ->
                relative + " could not be read: " + Objects.requireNonNullElse(other.getReason(), "it changed") + ".";
            case IOException refusal -> refusal.getMessage();
            default -> relative + " could not be read: " + failure + ".";
        };
        return new IOException(message, failure);
    }

    /** The one step between the checks, at which a test can change the directory. */
    @FunctionalInterface
    interface Opener {
        InputStream open(SecureDirectoryStream<Path> directory, Path name) throws IOException;
    }

    private record Version(Object key, FileTime changed, long size) {}
}

package dev.laneway.store;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;

/** Makes files that their owner alone can read. SQLite gives its journal the permissions of the database. */
final class PrivateFiles {
    private PrivateFiles() {}

    /** Makes the file and its directories, unless they exist. */
    static Path create(Path file) throws IOException {
        Path directory = requireNonNull(file.toAbsolutePath().getParent());
        if (!Files.isDirectory(directory)) {
            Files.createDirectories(directory, permissions(file, "rwx------"));
            syncDirectoryOf(directory);
        }
        try {
            return Files.createFile(file, permissions(file, "rw-------"));
        } catch (FileAlreadyExistsException e) {
            return file;
        }
    }

    /** Makes a new file's name survive a power cut. Windows neither needs nor allows this. */
    static void syncDirectoryOf(Path file) throws IOException {
        if (isPosix(file)) {
            try (FileChannel directory =
                    FileChannel.open(requireNonNull(file.toAbsolutePath().getParent()))) {
                directory.force(true);
            }
        }
    }

    private static boolean isPosix(Path file) {
        return file.getFileSystem().supportedFileAttributeViews().contains("posix");
    }

    private static FileAttribute<?>[] permissions(Path file, String mode) {
        return isPosix(file)
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode))}
                : new FileAttribute<?>[0];
    }
}

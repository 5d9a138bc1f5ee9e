package dev.laneway.store;

import com.google.common.io.ByteStreams;
import com.google.common.math.LongMath;
import dev.laneway.core.store.StoreException;
import dev.laneway.core.store.StoreException.Kind;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The directory beside the database that holds the bytes of files, each under its id. */
final class FileDirectory {
    private static final Logger LOG = LoggerFactory.getLogger(FileDirectory.class);
    private static final Pattern ID = Pattern.compile("[a-z0-9-]{1,64}");
    private static final int BUFFER_BYTES = 64 << 10;

    private final Path directory;

    private FileDirectory(Path directory) {
        this.directory = directory;
    }

    /** Follows a link to the database, as SQLite does for its log. */
    static FileDirectory beside(Path database) {
        try {
            Path real = database.toRealPath();
            return new FileDirectory(real.resolveSibling(real.getFileName() + "-files"));
        } catch (IOException e) {
            throw new StoreException(Kind.UNAVAILABLE, "The store " + database + " cannot be used: " + e, e);
        }
    }

    /**
     * Leaves nothing behind if it fails, or if the content is over the limit.
     *
     * @throws IOException only if the content cannot be read, which is no fault of the store
     */
    long write(String id, InputStream content, long limit) throws IOException {
        Path file = path(id);
        boolean whole = false;
        // A stream, since an interrupt of the sender's thread would close a channel.
        try (FileOutputStream out =
                onDisk(() -> new FileOutputStream(PrivateFiles.create(file).toFile()))) {
            InputStream limited = ByteStreams.limit(content, LongMath.saturatedAdd(limit, 1));
            byte[] buffer = new byte[BUFFER_BYTES];
            long size = 0;
            for (int read; (read = limited.read(buffer)) >= 0; size += read) {
                int length = read;
                onDisk(() -> {
                    out.write(buffer, 0, length);
                    return true;
                });
            }
            whole = size <= limit
                    && onDisk(() -> {
                        out.getFD().sync();
                        PrivateFiles.syncDirectoryOf(file);
                        return true;
                    });
            return size;
        } finally {
            if (!whole) {
                delete(id);
            }
        }
    }

    Optional<InputStream> open(String id) {
        return onDisk(() -> {
            try {
                return ID.matcher(id).matches() ? Optional.of(Files.newInputStream(path(id))) : Optional.empty();
            } catch (NoSuchFileException e) {
                return Optional.empty();
            }
        });
    }

    boolean has(String id) {
        return Files.exists(path(id));
    }

    /** Never fails, since a file that is left is removed when the store is next opened. */
    void delete(String id) {
        try {
            if (ID.matcher(id).matches()) {
                Files.deleteIfExists(path(id));
            }
        } catch (IOException e) {
            LOG.warn("A file of the store could not be removed: {}", e.toString());
        }
    }

    void deleteUnless(Predicate<String> kept) {
        if (Files.isDirectory(directory)) {
            onDisk(() -> {
                try (Stream<Path> files = Files.list(directory)) {
                    files.map(file -> String.valueOf(file.getFileName()))
                            .filter(kept.negate())
                            .forEach(this::delete);
                }
                return true;
            });
        }
    }

    /** For a new database: files that are here belong to one that was moved away, and must not be taken for litter. */
    void setAside() {
        // Only an empty one can be deleted.
        if (Files.isDirectory(directory) && !directory.toFile().delete()) {
            Path aside = directory.resolveSibling(directory.getFileName() + "." + System.currentTimeMillis());
            onDisk(() -> Files.move(directory, aside));
            LOG.warn("The store is new, so the files of the one before it were moved to {}", aside);
        }
    }

    @Override
    public String toString() {
        return directory.toString();
    }

    private Path path(String id) {
        if (!ID.matcher(id).matches()) {
            throw new StoreException(Kind.REJECTED, "A file's id must match " + ID + ".", null);
        }
        return directory.resolve(id);
    }

    private <T> T onDisk(DiskWork<T> work) {
        try {
            return work.run();
        } catch (IOException e) {
            throw new StoreException(
                    Kind.UNAVAILABLE, "The store's files in " + directory + " cannot be used: " + e + ".", e);
        }
    }

    private interface DiskWork<T> {
        T run() throws IOException;
    }
}

package dev.laneway.core.internal.run;

import dev.laneway.core.message.Excerpts;
import dev.laneway.core.message.StoredFile;
import dev.laneway.core.store.Store;
import dev.laneway.core.store.StoreException;
import dev.laneway.sdk.Attachment;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.locks.ReentrantLock;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes the files that one run sends, on the sending thread and within the run's allowance. */
final class RunFiles {
    private static final Logger LOG = LoggerFactory.getLogger(RunFiles.class);
    private static final int MOST_FILES = 20;
    private static final long MOST_BYTES = 100L << 20;
    private static final int NAME_LENGTH = 255;

    private final Store store;
    private final ReentrantLock lock = new ReentrantLock();

    // Guarded by the lock.
    private int count;
    private long bytes;

    RunFiles(Store store) {
        this.store = store;
    }

    /** Unless all are written, none stays. */
    List<StoredFile> write(List<Attachment> attachments) throws IOException {
        lock.lock();
        try {
            return writeAll(attachments);
        } finally {
            lock.unlock();
        }
    }

    /** Gives back the allowance of files that others are about to replace. */
    void stopCounting(List<StoredFile> files) {
        lock.lock();
        try {
            count -= files.size();
            bytes -= files.stream().mapToLong(StoredFile::size).sum();
        } finally {
            lock.unlock();
        }
    }

    private List<StoredFile> writeAll(List<Attachment> attachments) throws IOException {
        if (count + attachments.size() > MOST_FILES) {
            throw new IOException("A run may send at most " + MOST_FILES + " files");
        }
        List<StoredFile> files = new ArrayList<>();
        long total = bytes;
        try {
            for (Attachment attachment : attachments) {
                files.add(write(attachment));
                total += check(files.getLast(), total);
            }
        } catch (IOException | RuntimeException e) {
            discard(files);
            throw e instanceof IOException known
                    ? known
                    : new IOException("The file was not stored: " + e.getMessage(), e);
        }
        count += files.size();
        bytes = total;
        return files;
    }

    /** The store keeps those that a commit has added. If it fails, it removes the rest when it is next opened. */
    void discard(List<StoredFile> files) {
        try {
            files.forEach(file -> store.discardFile(file.id()));
        } catch (StoreException e) {
            LOG.debug("A file was not discarded: {}", e.getMessage());
        }
    }

    private StoredFile write(Attachment attachment) throws IOException {
        String id = UUID.randomUUID().toString();
        String name = Excerpts.oneLine(attachment.name(), NAME_LENGTH);
        StoredFile unwritten = new StoredFile(
                id, name.isBlank() ? "file" : name, Excerpts.oneLine(attachment.mediaType(), NAME_LENGTH), 0);
        try (InputStream in = attachment.open()) {
            long size = store.writeFile(id, in, Attachment.MAX_BYTES);
            return new StoredFile(id, unwritten.name(), unwritten.mediaType(), size);
        } catch (IOException | RuntimeException e) {
            // It may be the closing that failed.
            discard(List.of(unwritten));
            throw e;
        }
    }

    private static long check(StoredFile file, long before) throws IOException {
        if (file.size() == 0) {
            throw new IOException("The file is empty");
        }
        if (file.size() > Attachment.MAX_BYTES) {
            throw new IOException("The file is over the limit of 20 MiB");
        }
        if (before + file.size() > MOST_BYTES) {
            throw new IOException("A run may send at most 100 MiB of files");
        }
        return file.size();
    }
}

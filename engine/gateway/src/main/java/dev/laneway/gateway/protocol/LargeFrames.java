package dev.laneway.gateway.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Bounds the memory that large frames take, across all connections. Such a frame arrives into a file, at its sender's
 * pace. Only when it is whole does it take its turn in memory, so a slow or stalled sender holds nothing that another
 * client needs.
 */
final class LargeFrames {
    private static final Logger LOG = LoggerFactory.getLogger(LargeFrames.class);
    private static final int FILES_PER_CLIENT = 16;

    private final Path directory;
    private final Map<Identity, Semaphore> files = new ConcurrentHashMap<>();

    /** Counts frames' bytes. Parsing and decoding one takes up to seven times as many. */
    private final Allowance memory = new Allowance(Protocol.MAX_FRAME_BYTES);

    LargeFrames(Path directory) {
        this.directory = directory;
    }

    /** Waits while the client's other connections are sending too many. */
    Arrival begin(Identity client, String beginning) {
        Semaphore own = files.computeIfAbsent(client, first -> new Semaphore(FILES_PER_CLIENT, true));
        own.acquireUninterruptibly();
        return new Arrival(client, beginning, own);
    }

    /** One frame on its way in. Any thread may close it. */
    final class Arrival implements AutoCloseable {
        private final Identity client;
        private final String beginning;
        private final Semaphore own;
        private final AtomicBoolean closed = new AtomicBoolean();

        /** Null once the disk has failed. The rest of the frame is then only counted. */
        private volatile @Nullable FileChannel file;

        private int bytes;

        private Arrival(Identity client, String beginning, Semaphore own) {
            this.client = client;
            this.beginning = beginning;
            this.own = own;
            try {
                file = FileChannel.open(
                        Files.createTempFile(directory, "laneway.frame", null),
                        StandardOpenOption.READ,
                        StandardOpenOption.WRITE,
                        StandardOpenOption.DELETE_ON_CLOSE);
            } catch (IOException e) {
                fail(e);
            }
            append(beginning);
        }

        void append(String piece) {
            ByteBuffer encoded = ByteBuffer.wrap(piece.getBytes(UTF_8));
            bytes += encoded.remaining();
            FileChannel open = file;
            try {
                while (open != null && encoded.hasRemaining()) {
                    open.write(encoded);
                }
            } catch (IOException e) {
                fail(e);
            }
        }

        int bytes() {
            return bytes;
        }

        String beginning() {
            return beginning;
        }

        /** Waits for room in memory for the whole frame. The result gives it back. */
        Runnable awaitMemory() {
            return memory.take(client, bytes);
        }

        /** @throws IOException if the frame could not be kept */
        InputStream content() throws IOException {
            FileChannel open = file;
            if (open == null) {
                throw new ClosedChannelException();
            }
            return Channels.newInputStream(open.position(0));
        }

        private void fail(IOException failure) {
            if (!closed.get()) {
                LOG.warn("A large frame cannot be kept in {}: {}", directory, failure.toString());
            }
            dropFile();
        }

        private void dropFile() {
            FileChannel open = file;
            file = null;
            try {
                if (open != null) {
                    open.close();
                }
            } catch (IOException e) {
                LOG.debug("A large frame's file did not close: {}", e.toString());
            }
        }

        @Override
        public void close() {
            if (!closed.getAndSet(true)) {
                dropFile();
                own.release();
            }
        }
    }
}

package dev.laneway.store;

import java.nio.file.Path;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;

/**
 * The connections that read. Each read sees one moment of the store. The connection that was used last is used next,
 * so one is opened only when all before it are busy.
 */
final class Readers implements AutoCloseable {
    private static final int CONNECTIONS = 6;

    /** Fewer than there are connections, so that a commit loop's short reads never wait behind long ones. */
    private static final int LONG_READS = 2;

    private final List<Link> all;
    private final Deque<Link> idle;
    private final Semaphore connections = new Semaphore(CONNECTIONS);
    private final Semaphore longReads = new Semaphore(LONG_READS, true);

    Readers(Path file) {
        all = Stream.generate(() -> new Link(file, Database::forReading))
                .limit(CONNECTIONS)
                .toList();
        idle = new ConcurrentLinkedDeque<>(all);
    }

    <T> T read(Link.Work<T> query) {
        connections.acquireUninterruptibly();
        Link link = idle.pop();
        try {
            return link.use(query);
        } finally {
            idle.push(link);
            connections.release();
        }
    }

    /** For a read whose cost grows with the history. */
    <T> T readLong(Link.Work<T> query) {
        longReads.acquireUninterruptibly();
        try {
            return read(query);
        } finally {
            longReads.release();
        }
    }

    @Override
    public void close() {
        all.forEach(Link::close);
    }
}

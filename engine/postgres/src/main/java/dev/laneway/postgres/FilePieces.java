package dev.laneway.postgres;

import com.google.common.io.ByteStreams;
import com.google.common.math.LongMath;
import dev.laneway.core.store.StoreException;
import dev.laneway.core.store.StoreException.Kind;
import dev.laneway.postgres.Database.Use;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.LoggerFactory;

/**
 * The bytes of files, in pieces that are each written and read on their own, so that a slow sender or reader holds no
 * connection. Until a commit adds a file it belongs to its writer's node, and goes when that does (STORE-6).
 */
final class FilePieces {
    static final int PIECE_BYTES = 512 << 10;

    private final Database database;
    private final Nodes nodes;

    /** Discarded while the database was away. */
    private final Set<String> leftOver = ConcurrentHashMap.newKeySet();

    FilePieces(Database database, Nodes nodes) {
        this.database = database;
        this.nodes = nodes;
    }

    long write(String id, InputStream content, long limit) throws IOException {
        InputStream limited = ByteStreams.limit(content, LongMath.saturatedAdd(limit, 1));
        boolean begun = false;
        boolean whole = false;
        try {
            long size = 0;
            while (!whole) {
                byte[] piece = limited.readNBytes(PIECE_BYTES);
                if (size + piece.length > limit) {
                    return size + piece.length;
                }
                begun = true;
                writePiece(id, size, piece);
                size += piece.length;
                whole = piece.length < PIECE_BYTES;
            }
            return size;
        } finally {
            if (begun && !whole) {
                leftOver.add(id);
            }
            deleteLeftOvers();
        }
    }

    void discard(String id) {
        leftOver.add(id);
        deleteLeftOvers();
    }

    Optional<InputStream> open(String id) {
        return database.read(
                        Use.READS,
                        connection -> Statements.first(
                                connection,
                                "SELECT size FROM files WHERE id = ? AND size IS NOT NULL",
                                row -> row.getLong(1),
                                id))
                .map(size -> new Reading(id, size));
    }

    static Optional<byte[]> read(Connection connection, String id, long start) throws SQLException {
        String sql = "SELECT bytes FROM file_pieces WHERE id = ? AND start = ?";
        return Statements.first(connection, sql, row -> row.getBytes(1), id, start);
    }

    private void writePiece(String id, long start, byte[] piece) {
        Statements statements = new Statements().add("BEGIN");
        if (start == 0) {
            statements.add("INSERT INTO files VALUES (?, ?)", id, nodes.self());
        }
        statements.add("INSERT INTO file_pieces VALUES (?, ?, ?)", id, start, piece);
        if (piece.length < PIECE_BYTES) {
            statements.add("UPDATE files SET size = ? WHERE id = ?", start + piece.length, id);
        }
        try {
            database.write(Use.BULK, statements.add("COMMIT"));
        } catch (StoreException e) {
            // A broken constraint means that this node has been removed. Whatever was written is discarded.
            String reason = e.kind() == Kind.REJECTED ? Failures.removed().getMessage() : e.getMessage();
            throw new StoreException(Kind.UNAVAILABLE, String.valueOf(reason), e);
        }
    }

    /** Never fails, since what is left is removed with the next file, or with this node. */
    private void deleteLeftOvers() {
        Set<String> ids = Set.copyOf(leftOver);
        if (ids.isEmpty()) {
            return;
        }
        try {
            String delete = "DELETE FROM files WHERE id = ANY (?::text[]) AND writer IS NOT NULL";
            database.write(Use.BULK, new Statements().add(delete, (Object) ids.toArray(String[]::new)));
            leftOver.removeAll(ids);
        } catch (StoreException e) {
            LoggerFactory.getLogger(FilePieces.class).debug("Files are left to be removed later", e);
        }
    }

    private final class Reading extends InputStream {
        private final String id;
        private final long size;
        private long fetched;
        private InputStream piece = InputStream.nullInputStream();

        Reading(String id, long size) {
            this.id = id;
            this.size = size;
        }

        @Override
        public int read() throws IOException {
            return current().read();
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            return current().read(into, offset, length);
        }

        private InputStream current() throws IOException {
            if (piece.available() == 0 && fetched < size) {
                byte[] bytes = fetch().orElseThrow(() -> new IOException("The file is no longer kept"));
                fetched += bytes.length;
                piece = new ByteArrayInputStream(bytes);
            }
            return piece;
        }

        private Optional<byte[]> fetch() throws IOException {
            try {
                return database.read(Use.BULK, connection -> FilePieces.read(connection, id, fetched));
            } catch (StoreException e) {
                throw new IOException(e.getMessage(), e);
            }
        }
    }
}

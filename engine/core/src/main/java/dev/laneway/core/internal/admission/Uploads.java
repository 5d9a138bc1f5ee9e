package dev.laneway.core.internal.admission;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laneway.core.message.Excerpts;
import dev.laneway.core.message.Limits;
import dev.laneway.core.message.StoredFile;
import dev.laneway.core.store.Store;
import dev.laneway.sdk.Attachment;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Writes one message's files to the store. Unless they are {@linkplain #keep kept}, closing removes them again. */
final class Uploads implements AutoCloseable {
    private static final String NOT_UTF_8 = "text files that are not saved as UTF-8";
    private static final int NAME_LENGTH = 255;

    private final Store store;
    private final List<StoredFile> written = new ArrayList<>();
    private long room = Limits.ATTACHMENT_BYTES;

    Uploads(Store store) {
        this.store = store;
    }

    /** Returns false if the message's own files are too large together. Those of its quote get the room that is left. */
    boolean write(Draft draft) throws IOException {
        for (Attachment file : draft.files()) {
            Result result = write(file);
            if (result == Result.TOO_LARGE) {
                return false;
            }
            if (result == Result.NOT_TEXT) {
                draft.leftOut().add(file, NOT_UTF_8);
            }
        }
        for (Attachment file : draft.quotedFiles()) {
            Optional<Attachment> readable = Draft.readable(file);
            if (readable.isEmpty() || written.size() == Limits.ATTACHMENTS || write(readable.get()) != Result.WRITTEN) {
                draft.leftOut().addQuoted(file);
            }
        }
        return true;
    }

    List<StoredFile> keep() {
        List<StoredFile> kept = List.copyOf(written);
        written.clear();
        return kept;
    }

    @Override
    public void close() {
        written.forEach(file -> store.discardFile(file.id()));
    }

    private Result write(Attachment file) throws IOException {
        String id = UUID.randomUUID().toString();
        String type = file.isPdf() ? Attachment.PDF : Excerpts.oneLine(file.mediaType(), NAME_LENGTH);
        try (InputStream in = file.open()) {
            written.add(new StoredFile(
                    id, Excerpts.oneLine(file.name(), NAME_LENGTH), type, store.writeFile(id, in, room)));
        }
        long size = written.getLast().size();
        if (size > room || (file.isText() && !isUtf8(id))) {
            store.discardFile(written.removeLast().id());
            return size > room ? Result.TOO_LARGE : Result.NOT_TEXT;
        }
        room -= size;
        return Result.WRITTEN;
    }

    private boolean isUtf8(String id) throws IOException {
        InputStream bytes = store.openFile(id).orElseThrow(() -> new IOException("The store has lost it"));
        try (Reader text = new InputStreamReader(bytes, UTF_8.newDecoder())) {
            text.transferTo(Writer.nullWriter());
            return true;
        } catch (CharacterCodingException other) {
            return false;
        }
    }

    private enum Result {
        WRITTEN,
        TOO_LARGE,
        NOT_TEXT
    }
}

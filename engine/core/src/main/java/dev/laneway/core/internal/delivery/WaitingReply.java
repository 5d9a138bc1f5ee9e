package dev.laneway.core.internal.delivery;

import dev.laneway.core.message.StoredFile;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A reply's place in its route's queue. Any number may pile up, so the rest of it is read when its turn comes. */
final class WaitingReply {
    /** How many bytes of a file weigh as much as a character, so that a few large files leave room for text. */
    private static final int BYTES_PER_CHARACTER = 20;

    final long number;
    final int length;
    final long expiresAt;

    /** The end of its own back-off, on the clock that never jumps. */
    long notBefore;

    /** The preview that its first chunk should replace, until a send has been tried. */
    @Nullable
    ShownPreview preview;

    /** Present only while it is being sent. */
    @Nullable
    PendingSend loaded;

    /** Set if it is to leave the line as soon as the try that is under way has ended. */
    @Nullable
    CompletableFuture<Void> withdrawn;

    WaitingReply(PendingSend pending) {
        number = pending.entry.number();
        long bytes = pending.entry.files().stream().mapToLong(StoredFile::size).sum();
        length = pending.entry.asText().length() + (int) (bytes / BYTES_PER_CHARACTER);
        expiresAt = pending.progress.expiresAt();
        loaded = pending;
    }
}

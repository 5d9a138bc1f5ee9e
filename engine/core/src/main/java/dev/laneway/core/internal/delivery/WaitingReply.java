package dev.laneway.core.internal.delivery;

import org.jspecify.annotations.Nullable;

/** A reply's place in its route's queue. Any number may pile up, so the rest of it is read when its turn comes. */
final class WaitingReply {
    final long number;
    final int length;
    final long expiresAt;

    /** The end of its own back-off, on the clock that never jumps. */
    long notBefore;

    /** The preview that its first chunk should replace, until a send has been tried. */
    @Nullable
    Preview preview;

    /** Present only while it is being sent. */
    @Nullable
    PendingSend loaded;

    WaitingReply(PendingSend pending) {
        number = pending.entry.number();
        length = pending.entry.asText().length();
        expiresAt = pending.progress.expiresAt();
        loaded = pending;
    }
}

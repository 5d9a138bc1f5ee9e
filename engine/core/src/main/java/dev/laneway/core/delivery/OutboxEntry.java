package dev.laneway.core.delivery;

import dev.laneway.sdk.Route;
import org.jspecify.annotations.Nullable;

/**
 * A stored reply that has not yet been delivered. It never changes; its {@link Progress} is stored apart, so that
 * sending a chunk does not write the text again.
 *
 * @param urgent whether it passes the replies that wait on its route, as a command's does
 */
record OutboxEntry(
        long number, Route route, String text, @Nullable String inReplyTo, boolean urgent, long createdAt) {
    /** With the time in it, because a platform remembers keys even if the store that numbered them was deleted. */
    String idempotencyKey(int chunk) {
        return Long.toString(createdAt, 36) + "-" + Long.toString(number, 36) + "-" + Integer.toString(chunk, 36);
    }
}

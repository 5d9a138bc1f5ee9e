package dev.laneway.core.internal.inbox;

import dev.laneway.core.api.InboxAdmin;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * All that is in memory of an event. It is stored as JSON, apart from the payload.
 *
 * @param bytes of the payload
 * @param problem why it was set aside; null while it waits
 */
record StoredEvent(
        long number,
        String channel,
        String chat,
        int bytes,
        long receivedAt,
        @Nullable String problem) {
    /** @param why it was set aside or is held up; empty if it is neither */
    InboxAdmin.Item asItem(String why) {
        return new InboxAdmin.Item(
                number, channel, chat, bytes, Instant.ofEpochMilli(receivedAt), problem != null, why);
    }

    StoredEvent withProblem(@Nullable String changed) {
        return new StoredEvent(number, channel, chat, bytes, receivedAt, changed);
    }
}

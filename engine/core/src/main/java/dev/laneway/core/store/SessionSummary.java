package dev.laneway.core.store;

import dev.laneway.sdk.Sender;
import java.util.Optional;

/**
 * What a session is found by.
 *
 * @param updatedAt milliseconds since the epoch
 * @param lastSender empty if only the engine has written in it
 */
public record SessionSummary(String key, long updatedAt, Optional<LastSender> lastSender) {
    /**
     * The person who last wrote in a session.
     *
     * @param message the number of what they wrote
     */
    public record LastSender(long message, String channel, Sender sender) {}
}

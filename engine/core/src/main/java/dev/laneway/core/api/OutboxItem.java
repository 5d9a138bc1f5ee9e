package dev.laneway.core.api;

import dev.laneway.sdk.Route;
import java.time.Instant;

/**
 * A reply that is not yet wholly delivered.
 *
 * @param text its first {@value #TEXT_LENGTH} characters
 * @param undelivered whether the engine has given up, so that only {@link OutboxAdmin#retry} sends it
 * @param problem why the last try failed; empty if none did
 */
public record OutboxItem(
        long id, Route route, String text, int chunksSent, boolean undelivered, String problem, Instant createdAt) {
    public static final int TEXT_LENGTH = 2000;
}

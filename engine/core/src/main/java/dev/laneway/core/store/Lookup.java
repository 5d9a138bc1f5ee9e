package dev.laneway.core.store;

import java.util.Map;

/**
 * The answer to one batched read. What the store does not have is missing from the maps.
 *
 * @param seen for each remembered id, the number of the message that came with it
 */
public record Lookup(Map<String, StoredSession> sessions, Map<String, Long> seen) {}

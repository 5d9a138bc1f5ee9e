package dev.laneway.core.session;

import org.jspecify.annotations.Nullable;

/**
 * A session as somebody saw it when they asked to stop it.
 *
 * @param runId the id of the message that led the live run; null if there was no live run
 * @param newest the highest number of a message that they saw; zero if they saw none
 */
public record Seen(@Nullable String runId, long newest) {}

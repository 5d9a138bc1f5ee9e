package dev.laneway.core.internal.post;

import dev.laneway.sdk.Route;

/**
 * A message that went to a chat from another conversation than the chat's own.
 *
 * @param source what it was posted for, in words that can follow "for"
 * @param own whether the agent wrote it. If not, it is the engine's notice of a failure.
 * @param at milliseconds since the epoch
 * @param text no more than a {@link Briefing} can hold
 * @param earlier how many posts before it the agent had not heard of, also those that are no longer kept
 */
record Post(long number, Route route, String source, boolean own, long at, String text, int earlier) {}

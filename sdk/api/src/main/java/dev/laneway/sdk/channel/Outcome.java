package dev.laneway.sdk.channel;

/**
 * How a message ended.
 *
 * @param state such as {@code answered}, {@code failed} or {@code cancelled}
 * @param text the answer of the run that it was in, or else what its sender was told; it may be empty
 */
public record Outcome(String state, String text) {}

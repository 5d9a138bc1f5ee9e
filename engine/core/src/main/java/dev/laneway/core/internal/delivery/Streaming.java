package dev.laneway.core.internal.delivery;

/** How a channel shows an answer while it is being written. */
public enum Streaming {
    /** Not at all: replies are sent whole. */
    OFF,
    /** As one preview, edited. */
    PARTIAL,
    /** Each finished block as a message of its own. */
    BLOCK
}

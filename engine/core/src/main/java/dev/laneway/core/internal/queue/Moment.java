package dev.laneway.core.internal.queue;

/**
 * When an event happens.
 *
 * @param now milliseconds on the clock that never jumps, for deadlines
 * @param wallClock milliseconds since the epoch, for what is stored
 */
public record Moment(long now, long wallClock) {
    /** A deadline that is never reached. */
    public static final long NEVER = Long.MAX_VALUE;
}

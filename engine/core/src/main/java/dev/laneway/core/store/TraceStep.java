package dev.laneway.core.store;

/**
 * Something that happened to a message after its admission. It holds none of anybody's words.
 *
 * @param at milliseconds since the epoch
 * @param detail as its kind says; otherwise empty
 */
public record TraceStep(long at, Kind kind, String detail) {
    /** A store keeps at least this many of a message's steps, the latest. */
    public static final int KEPT = 50;

    /** The names are stored. */
    public enum Kind {
        /** The queue was full, so it became a line of a summary. */
        FOLDED,
        /** The run that it was to steer did not take it. */
        FELL_BACK,
        STARTED,
        /** A live run took it as a steer. */
        JOINED,
        /** Its runtime said "not now". */
        DEFERRED,
        RESUMED,
        /** The detail names who cancelled it, if anybody did. */
        ENDED,
        /** The detail of this kind and of the following ones is the number of a reply. */
        REPLIED,
        NOTIFIED,
        DELIVERED,
        UNDELIVERED,
        RETRIED,
        DISCARDED
    }
}

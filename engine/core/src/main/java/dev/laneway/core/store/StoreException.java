package dev.laneway.core.store;

import org.jspecify.annotations.Nullable;

/** The store could not read or write. The message names the cause, in words for an operator. */
public final class StoreException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final Kind kind;

    /** A failure of which nothing more is known. */
    public StoreException(String message, @Nullable Throwable cause) {
        this(Kind.UNKNOWN, message, cause);
    }

    public StoreException(Kind kind, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.kind = kind;
    }

    public static StoreException fenced(int shard) {
        return new StoreException(Kind.FENCED, "Shard " + shard + " has been claimed since.", null);
    }

    public static StoreException outOfSequence(int shard, long sequence) {
        return new StoreException(Kind.REJECTED, "Shard " + shard + " is already past commit " + sequence + ".", null);
    }

    /** For a {@link Change.MarkSeen} whose id is stored with another number. */
    public static StoreException seenMeanwhile() {
        return new StoreException(Kind.REJECTED, "Another message with the same id has been admitted meanwhile.", null);
    }

    /** For a text that was left in the store, and whose message has been removed since. */
    public static StoreException gone(long number) {
        return new StoreException(Kind.REJECTED, "Message " + number + " is no longer in the store.", null);
    }

    public Kind kind() {
        return kind;
    }

    /** What became of a write. All but {@link #UNKNOWN} promise that nothing was written. */
    public enum Kind {
        /** The store is full, locked or out of reach. The same write may succeed later. */
        UNAVAILABLE,
        /** The store will never take these changes. */
        REJECTED,
        /** The shard has a newer epoch, or another owner. */
        FENCED,
        /** The write may have been stored, or may still be. */
        UNKNOWN
    }
}

package dev.laneway.core.internal.inbox;

/** How much some events hold. */
record Size(int events, long bytes) {
    static final Size NONE = new Size(0, 0);

    static Size of(StoredEvent event) {
        return new Size(1, event.bytes());
    }

    Size plus(Size other) {
        return new Size(events + other.events, bytes + other.bytes);
    }

    Size minus(Size other) {
        return new Size(events - other.events, bytes - other.bytes);
    }

    boolean exceeds(Size limit) {
        return events > limit.events || bytes > limit.bytes;
    }
}

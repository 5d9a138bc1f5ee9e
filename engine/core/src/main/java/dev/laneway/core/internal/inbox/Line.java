package dev.laneway.core.internal.inbox;

import java.util.ArrayList;
import java.util.List;

/** The waiting events of one chat. */
final class Line {
    final String chat;

    /** Guarded by the {@link ChannelInbox}. */
    final List<StoredEvent> events = new ArrayList<>(1);

    /** Wakes the line's worker. */
    volatile Runnable onArrival = () -> {};

    /** Why the first event has not been handled at its last try; empty if it has had none. */
    volatile String heldUpBy = "";

    Line(String chat) {
        this.chat = chat;
    }
}

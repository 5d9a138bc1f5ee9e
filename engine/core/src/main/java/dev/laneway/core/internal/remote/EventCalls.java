package dev.laneway.core.internal.remote;

import java.util.List;
import java.util.concurrent.CompletableFuture;

/** How nodes pass their events to each other. */
interface EventCalls {
    /**
     * Completes once the events have been published there.
     *
     * @param first the number of the first event among all that its node has published, or of the next if there is none
     * @param isLast whether the node has stopped, so that its going costs no event
     */
    CompletableFuture<Void> hear(String from, long first, List<byte[]> events, boolean isLast);

    /** Completes once the node that asks has had all that the other has published so far. */
    CompletableFuture<Boolean> flushTo(String node);
}

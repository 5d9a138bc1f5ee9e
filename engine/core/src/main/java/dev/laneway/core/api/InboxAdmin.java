package dev.laneway.core.api;

import java.time.Instant;
import java.util.List;
import java.util.Map;

/** An operator's view of the events that channels have stored, and that have not become messages yet. */
public interface InboxAdmin {
    /** The events that were set aside, and then those that wait, each oldest first. */
    List<Item> list(int limit);

    /** By channel id, for each channel that has an inbox or has left events in one. */
    Map<String, Counts> counts();

    /** Puts an event that was set aside at the end of its chat's line. False if there is no such event. */
    boolean retry(long id);

    /** Deletes an event that was set aside. False if there is no such event. */
    boolean discard(long id);

    /** As {@link #retry} for every event that is set aside, and says how many there were. */
    int retryAll();

    /** As {@link #discard} for every event that is set aside, and says how many there were. */
    int discardAll();

    /**
     * One event, without its payload, which may hold secrets.
     *
     * @param problem why it was set aside or is held up; empty if it is neither
     */
    record Item(
            long id, String channel, String chat, int bytes, Instant receivedAt, boolean setAside, String problem) {}

    record Counts(int waiting, int setAside) {}
}

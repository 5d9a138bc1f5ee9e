package dev.laneway.sdk.filter;

import java.time.Duration;

/**
 * Changes or refuses a message, after the access check and before the queue. The filters that {@code messages.filters}
 * lists run in that order, and no other does. Commands bypass them. To see replies too, implement {@link ReplyFilter}.
 *
 * <ul>
 *   <li><b>FILTER-1</b> It gives a result for any message, also for an empty text, a very long one, and files of any type.
 *   <li><b>FILTER-2</b> It may be called for many messages at the same time, and they share no text.
 *   <li><b>FILTER-3</b> It ends soon after its thread is interrupted.
 * </ul>
 */
@FunctionalInterface
public interface Filter {
    /** How long the engine waits for a filter. */
    Duration TIME_LIMIT = Duration.ofSeconds(30);

    /**
     * Called on a virtual thread, and may block for up to {@link #TIME_LIMIT}. A message that could not be stored comes
     * again.
     *
     * @throws Exception refuses the message, as overrunning does. The sender is told. The log has the exception's
     *     class and place, but not its message, which may quote the text.
     */
    FilterResult onMessage(FilteredMessage message) throws Exception;
}

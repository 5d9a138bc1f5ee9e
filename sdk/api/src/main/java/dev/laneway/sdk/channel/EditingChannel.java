package dev.laneway.sdk.channel;

import dev.laneway.sdk.Route;
import java.time.Duration;

/**
 * A channel that can change a message after sending it, which {@code streaming: "partial"} needs.
 *
 * <ul>
 *   <li><b>EDIT-1</b> {@link #edit} replaces the text of the message with that id, and adds no message.
 *   <li><b>EDIT-2</b> An edit that changes nothing answers {@link SendResult.Sent}.
 *   <li><b>EDIT-3</b> Any other edit answers {@link SendResult.Sent} only if the platform took the text.
 *   <li><b>EDIT-4</b> {@link #editInterval} does not block, and is not negative.
 * </ul>
 */
public interface EditingChannel extends ChannelAdapter {
    /**
     * Replaces the text of a message that {@link #send} made. An edit that changes nothing counts as sent. If the last
     * edit of a preview is refused, the engine sends the text as a new message.
     */
    SendResult edit(String messageId, OutboundMessage message) throws Exception;

    /** The least time between two edits of a preview on this route. Must not block. */
    Duration editInterval(Route route);
}

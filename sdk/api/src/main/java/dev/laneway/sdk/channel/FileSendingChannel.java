package dev.laneway.sdk.channel;

import dev.laneway.sdk.Attachment;

/**
 * A channel that can send files. On any other, the chat is told that a file was left out.
 *
 * <ul>
 *   <li><b>FILE-1</b> {@link #sendFile} delivers the bytes to the route, for a file of any name and type up to
 *       {@link #maxFileBytes}.
 *   <li><b>FILE-2</b> It answers {@link SendResult.Sent} only if the platform took the file.
 * </ul>
 */
public interface FileSendingChannel extends ChannelAdapter {
    /** As {@link #send}, and in order with it. If the file is refused, the chat is told. */
    SendResult sendFile(OutboundFile file) throws Exception;

    /** Read once after each start. */
    default long maxFileBytes() {
        return Attachment.MAX_BYTES;
    }
}

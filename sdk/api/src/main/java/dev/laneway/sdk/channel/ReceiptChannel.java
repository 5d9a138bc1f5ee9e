package dev.laneway.sdk.channel;

import dev.laneway.sdk.Route;

/**
 * A channel that can mark a person's message quietly, for example with a reaction.
 *
 * <ul>
 *   <li><b>RECEIPT-1</b> {@link #mark} leaves one mark on that message, in place of any earlier one, and posts no message.
 *   <li><b>RECEIPT-2</b> {@link Receipt#NONE} removes the mark, also one that was made before a restart.
 * </ul>
 */
public interface ReceiptChannel extends ChannelAdapter {
    /** Replaces the mark on the message with this {@link InboundMessage#id()}. A failure is ignored. */
    void mark(Route route, String messageId, Receipt receipt) throws Exception;

    /** What became of a message that could not run at once. */
    enum Receipt {
        /** It waits in the queue. */
        WAITING,
        /** It joined the live run. */
        STEERED,
        /** It waits no longer: remove the mark. */
        NONE
    }
}

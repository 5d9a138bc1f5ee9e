package dev.laneway.sdk.channel;

import static java.util.Objects.requireNonNull;

import dev.laneway.sdk.Route;

/**
 * Something that happened on a platform: an {@link InboundMessage}, or one of the records here. A pressed
 * {@link Button} is a message whose text is the button's command.
 *
 * <ul>
 *   <li><b>EDITED-1</b> An edit arrives as {@link Edited}, with the new text, under the id and on the route that the
 *       message first had. It does not pass that message while it is held up.
 *   <li><b>DELETED-1</b> A deletion arrives as {@link Deleted}, with the account, chat and id of its message. It does not
 *       pass that message while it is held up.
 *   <li><b>FAILED-1</b> A send that the platform took and then gave up arrives as {@link SendFailed}, with the route and
 *       the idempotency key of that send.
 * </ul>
 */
public sealed interface ChannelEvent
        permits InboundMessage, ChannelEvent.Edited, ChannelEvent.Deleted, ChannelEvent.SendFailed {
    /**
     * The sender changed a message. If it still waits, the agent gets the new text and the old files. An edit starts no
     * run and is never a command.
     *
     * @param message as it is now, under the id that it first had
     */
    record Edited(InboundMessage message) implements ChannelEvent {
        public Edited {
            requireNonNull(message, "message");
        }
    }

    /** A message was deleted on the platform. If it still waits, it is cancelled. */
    record Deleted(String account, String chat, String messageId) implements ChannelEvent {
        public Deleted {
            requireNonNull(account, "account");
            requireNonNull(chat, "chat");
            requireNonNull(messageId, "messageId");
        }
    }

    /**
     * The platform took a send, and has since said that it could not deliver it. The reply is listed as undelivered, for an
     * operator to retry.
     *
     * @param idempotencyKey that of the {@link OutboundMessage} or {@link OutboundFile}
     * @param detail operators read it, so it must hold no secret
     */
    record SendFailed(Route route, String idempotencyKey, String detail) implements ChannelEvent {
        public SendFailed {
            requireNonNull(route, "route");
            requireNonNull(idempotencyKey, "idempotencyKey");
            requireNonNull(detail, "detail");
        }
    }
}

package dev.laneway.sdk.channel;

import static java.util.Objects.requireNonNull;

/**
 * What a platform sent, before it is parsed.
 *
 * @param chat any name for the line that it stands in. Events with the same one are handled in order, and others at the
 *     same time.
 * @param payload the raw event, with at most {@link #MAX_LENGTH} characters. A later version of the plugin may have to
 *     parse it.
 */
public record InboxEvent(String chat, String payload) {
    public static final int MAX_LENGTH = 2 << 20;

    public InboxEvent {
        requireNonNull(chat, "chat");
        requireNonNull(payload, "payload");
    }
}

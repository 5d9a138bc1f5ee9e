package dev.laneway.sdk.channel;

import static java.util.Objects.requireNonNull;

/**
 * What a platform sent, before it is parsed.
 *
 * @param chat any name of at most 1,024 characters for the line that it stands in. Events with the same one are handled
 *     in order, and others at the same time.
 * @param payload the raw event, with at most {@link #MAX_LENGTH} characters. A later version of the plugin may have to
 *     parse it.
 */
public record InboxEvent(String chat, String payload) {
    public static final int MAX_LENGTH = 2 << 20;

    private static final int MAX_CHAT_LENGTH = 1024;

    public InboxEvent {
        if (requireNonNull(chat, "chat").length() > MAX_CHAT_LENGTH) {
            throw new IllegalArgumentException("The name of a chat has at most " + MAX_CHAT_LENGTH + " characters");
        }
        if (requireNonNull(payload, "payload").length() > MAX_LENGTH) {
            throw new IllegalArgumentException("An event has at most " + MAX_LENGTH + " characters");
        }
    }
}

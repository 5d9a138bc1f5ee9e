package dev.laneway.sdk;

import java.util.Map;

/**
 * The person for whom a filter, a command or a tool is called.
 *
 * @param session the key of the session
 * @param isAdmin for a tool, true only if every person whose message is in the run is an admin
 * @param isGroup whether other people share the chat
 * @param attributes what the channel added to the message
 */
public record Caller(
        Sender sender, Route route, String session, boolean isAdmin, boolean isGroup, Map<String, String> attributes) {
    public Caller {
        attributes = Map.copyOf(attributes);
    }
}

package dev.laneway.gateway.protocol;

import dev.laneway.core.message.Message;
import dev.laneway.sdk.runtime.TurnMessage;

/**
 * For whom something about a session is written. Only an admin gets the detail of a failure.
 *
 * @param key this reader's name for the session
 */
record Reader(String key, boolean isAdmin, String owner) {
    static Reader of(Identity identity, String engineKey) {
        return new Reader(
                identity.shownKey(engineKey),
                identity.isAdmin(),
                identity.requester().owner());
    }

    boolean wrote(Message message) {
        return message.origin().role() == TurnMessage.Role.USER
                && message.origin().owners().contains(owner);
    }
}

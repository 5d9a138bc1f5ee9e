package dev.laneway.core.message;

import dev.laneway.sdk.Route;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.runtime.TurnMessage;
import java.util.Set;

/**
 * Who sent a message, and how replies get back.
 *
 * @param owners who may cancel it, as {@link Requester#owner()} names them. The engine's own messages belong to the
 *     people that they act for.
 * @param group whether other people share the chat
 * @param viaOutbox whether replies go out through a channel adapter. If not, they are read from events and history.
 */
public record Origin(
        Route route, Sender sender, TurnMessage.Role role, Set<String> owners, boolean group, boolean viaOutbox) {

    /** The sender of what the engine itself says to an agent. */
    public static final Sender ENGINE = new Sender("laneway", "Laneway");

    /** The sender of heartbeats. */
    public static final Sender HEARTBEAT = new Sender("heartbeat", "Heartbeat");

    public boolean isHeartbeat() {
        return role == TurnMessage.Role.ENGINE && sender.equals(HEARTBEAT);
    }

    /** Whose share of the lanes and of the backlog it counts towards: the first of its owners, if it has any. */
    public String owner() {
        return owners.size() == 1
                ? owners.iterator().next()
                : owners.stream().sorted().findFirst().orElse("");
    }

    /** The same place, with the engine speaking for these owners. */
    public Origin byEngineFor(Set<String> newOwners) {
        return new Origin(route, ENGINE, TurnMessage.Role.ENGINE, newOwners, group, viaOutbox);
    }
}

package dev.laneway.core.internal.channel;

import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.InboundMessage;
import java.util.List;

/** All that access goes by: who writes, and where. */
record Visitor(Route route, String senderId, boolean isGroup, Aliases aliases) {
    static Visitor of(String channel, InboundMessage message) {
        return new Visitor(
                message.route(channel),
                message.sender().id(),
                message.isGroup(),
                new Aliases(message.senderAliases(), message.groupAliases()));
    }

    /** The other ids by which the configuration may name the sender and the group. They are stored. */
    record Aliases(List<String> ofSender, List<String> ofGroup) {
        static final Aliases NONE = new Aliases(List.of(), List.of());
    }
}

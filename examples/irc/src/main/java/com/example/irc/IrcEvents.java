package com.example.irc;

import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.InboxEvent;
import java.util.Locale;
import java.util.UUID;
import org.kitteh.irc.client.library.element.User;

/**
 * What is kept in the inbox: {@code <id> <direct or room> <nick!user@host> <nick> <text>}. IRC has no message ids, so one is
 * made here and stored, which gives each parse of the event the same one.
 */
final class IrcEvents {
    private static final String ROOM = "room";

    private IrcEvents() {}

    static InboxEvent direct(User from, String text) {
        return event("direct", from.getNick(), from, text);
    }

    static InboxEvent inRoom(String room, User from, String text) {
        return event(ROOM, room, from, text);
    }

    static InboundMessage parse(InboxEvent event) {
        String[] parts = event.payload().split(" ", 5);
        Sender sender = new Sender(parts[2], parts[3]);
        InboundMessage.Builder message = parts[1].equals(ROOM)
                ? InboundMessage.group(parts[0], event.chat(), sender, true)
                : InboundMessage.direct(parts[0], event.chat(), sender);
        return message.text(parts[4]).build();
    }

    private static InboxEvent event(String kind, String chat, User from, String text) {
        return new InboxEvent(
                lowerCase(chat),
                String.join(" ", UUID.randomUUID().toString(), kind, lowerCase(from.getName()), from.getNick(), text));
    }

    private static String lowerCase(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}

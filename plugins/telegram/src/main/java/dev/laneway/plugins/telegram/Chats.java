package dev.laneway.plugins.telegram;

import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.ChannelState;
import java.io.IOException;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/**
 * Translates between Telegram's ids and the engine's. A group that becomes a supergroup gets a new id, and numbers its
 * messages afresh. Its route keeps the first id, and with it the session and the allow-list; its message ids name the
 * supergroup, or the engine would take them for duplicates of the old group's.
 */
final class Chats {
    private final ChannelState state;
    private final String keyPrefix;
    private final Map<Long, Long> supergroupByGroup = new ConcurrentHashMap<>();
    private final Map<Long, Long> groupBySupergroup = new ConcurrentHashMap<>();

    Chats(ChannelState state, String account) {
        this.state = state;
        this.keyPrefix = account + "/migrated/";
        state.withPrefix(keyPrefix)
                .forEach((key, supergroup) ->
                        link(Long.parseLong(key.substring(keyPrefix.length())), Long.parseLong(supergroup)));
    }

    void migrated(long group, long supergroup) throws IOException, InterruptedException {
        if (!supergroupByGroup.containsKey(group)) {
            try {
                state.put(keyPrefix + group, Long.toString(supergroup));
            } catch (IOException e) {
                throw new IOException("A group's new id cannot be stored: " + e.getMessage(), e);
            }
            link(group, supergroup);
        }
    }

    /** The id under which the engine knows this chat. */
    long original(long chat) {
        return groupBySupergroup.getOrDefault(chat, chat);
    }

    /** The id under which Telegram knows this route's chat today. */
    long current(Route route) {
        long chat = Long.parseLong(route.chat());
        return supergroupByGroup.getOrDefault(chat, chat);
    }

    /** The engine's id for a message. */
    String messageId(long chat, int number) {
        return messagePrefix(chat) + number;
    }

    /** Telegram's number for a message in this chat; nothing if the message stayed behind in the old group. */
    OptionalInt messageNumber(long chat, String messageId) {
        String prefix = messagePrefix(chat);
        return messageId.matches(Pattern.quote(prefix) + "\\d+")
                ? OptionalInt.of(Integer.parseInt(messageId.substring(prefix.length())))
                : OptionalInt.empty();
    }

    private String messagePrefix(long chat) {
        return groupBySupergroup.containsKey(chat) ? chat + ":" : "";
    }

    private void link(long group, long supergroup) {
        groupBySupergroup.put(supergroup, group);
        supergroupByGroup.put(group, supergroup);
    }
}

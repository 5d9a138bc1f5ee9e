package dev.laneway.gateway.openclaw;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

/** Who may write in each of a Discord bot's servers and channels. In Laneway a channel's list outranks its server's. */
final class DiscordServers {
    private static final String ANY = "*";
    private static final String ID = "\\d+";

    private DiscordServers() {}

    static Map<String, Senders> of(Account account, boolean isOpen) {
        Source guilds = account.at("guilds");
        if (!guilds.exists()) {
            return isOpen ? Map.of(ANY, Senders.EVERYBODY) : Map.of();
        }
        Map<String, Senders> result = new LinkedHashMap<>();
        boolean hasNamed = false;
        for (Source guild : guilds.members()) {
            if (guild.name().equals(ANY) || guild.name().matches(ID)) {
                addServer(account, guild.use(), guilds.at(ANY).exists(), result);
            } else {
                guild.leaveOut("Laneway knows a server only by its numeric id");
                hasNamed = true;
            }
        }
        if (hasNamed && result.remove(ANY) != null) {
            guilds.at(ANY).leaveOut("it would also open the servers that are given by name");
        }
        return result;
    }

    private static void addServer(Account account, Source guild, boolean hasWildcard, Map<String, Senders> result) {
        Source channels = guild.at("channels");
        if (!channels.exists()) {
            result.put(guild.name(), senders(account, guild, guild));
            return;
        }
        Source others = channels.at(ANY);
        Senders inOthers = others.exists() ? senders(account, guild, others.use()) : Senders.NOBODY;
        for (Source channel : channels.members()) {
            if (channel.name().equals(ANY)) {
                continue;
            }
            Senders senders = senders(account, guild, channel.use());
            if (channel.name().matches(ID) && !guild.name().equals(ANY)) {
                result.put(channel.name(), senders);
            } else {
                channel.leaveOut("Laneway knows a channel only by its numeric id, in a server that has one");
                // Laneway would take it for one of the others.
                inOthers = inOthers.and(senders);
            }
        }
        // An empty list keeps the entry for all servers away from this one.
        if (others.exists() || hasWildcard) {
            result.put(guild.name(), inOthers);
        }
    }

    private static Senders senders(Account account, Source guild, Source place) {
        if (!place.isSection()
                || Stream.of(guild.at("enabled"), place.at("enabled"), place.at("allow"))
                        .anyMatch(Source::isOff)) {
            return Senders.NOBODY;
        }
        Source users = Source.first(place.at("users"), guild.at("users"));
        Source roles = Source.first(place.at("roles"), guild.at("roles"));
        roles.leaveOut("Laneway does not know roles, so list their members' ids");
        return users.exists() || roles.exists() ? account.senders(users) : Senders.EVERYBODY;
    }
}

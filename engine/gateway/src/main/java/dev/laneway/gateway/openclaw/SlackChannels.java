package dev.laneway.gateway.openclaw;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Who may write in each of a Slack bot's channels. Only those that are named by id are opened: in Laneway an entry for all
 * would also open the direct chats of several people, which OpenClaw keeps closed by default.
 */
final class SlackChannels {
    private SlackChannels() {}

    static Map<String, Senders> of(Account account, boolean isOpen) {
        if (isOpen) {
            account.at("groupPolicy").leaveOut("only the Slack channels that are listed by their ids are opened");
        }
        Source others = account.at("channels", "*");
        Map<String, Senders> result = new LinkedHashMap<>();
        for (Source channel : account.at("channels").members()) {
            if (!channel.name().matches("[CG][A-Z0-9]{8,}")) {
                channel.leaveOut("Laneway knows a Slack channel only by its id");
                continue;
            }
            Source users = Source.first(channel.use().at("users"), others.at("users"));
            boolean isOff = !channel.isSection()
                    || Stream.of("enabled", "allow")
                            .anyMatch(key -> Source.first(channel.at(key), others.at(key))
                                    .isOff());
            result.put(
                    channel.name(),
                    isOff ? Senders.NOBODY : users.exists() ? account.senders(users) : Senders.EVERYBODY);
        }
        return result;
    }
}

package dev.laneway.gateway.openclaw;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Who may write in each of a Telegram bot's groups. */
final class TelegramGroups {
    private TelegramGroups() {}

    /** @param listed the bot's {@code allowFrom}, which serves for groups unless they have a list of their own */
    static Map<String, Senders> of(Account account, boolean isOpen, Senders listed) {
        Source groups = account.at("groups");
        if (!groups.exists()) {
            return isOpen ? Map.of("*", Senders.EVERYBODY) : Map.of();
        }
        Source groupAllowFrom = account.at("groupAllowFrom");
        Senders allowed = groupAllowFrom.exists() ? account.senders(groupAllowFrom) : listed;
        Map<String, Senders> result = new LinkedHashMap<>();
        boolean hasUnknown = false;
        for (Source group : groups.members()) {
            if (group.name().matches("\\*|-\\d+")) {
                result.put(group.name(), senders(account, group.use(), groups.at("*"), isOpen, allowed));
            } else {
                group.leaveOut("a group's id is a negative number");
                hasUnknown = true;
            }
        }
        if (hasUnknown && result.remove("*") != null) {
            groups.at("*").leaveOut("it would also open the groups that could not be carried over");
        }
        return result;
    }

    /** @param every the entry "*", whose restrictions hold for a group that says nothing else */
    private static Senders senders(Account account, Source group, Source every, boolean isOpen, Senders allowed) {
        Source policy = Source.first(group.at("groupPolicy"), every.at("groupPolicy"));
        if (!group.isSection()
                || Source.first(group.at("enabled"), every.at("enabled")).isOff()
                || closes(policy)) {
            return Senders.NOBODY;
        }
        boolean opens = group.at("groupPolicy").exists()
                ? policy.word().equals("open")
                : isOpen && !policy.word().equals("allowlist");
        Senders usual = opens ? Senders.EVERYBODY : allowed;
        Senders senders;
        if (group.at("allowFrom").exists()) {
            senders = account.senders(group.at("allowFrom"));
        } else {
            senders = every.at("allowFrom").exists() ? usual.and(account.senders(every.at("allowFrom"))) : usual;
        }
        // Laneway has one list for a whole group, so it is that of the most closed topic.
        for (Source topic : Source.first(group.at("topics"), every.at("topics")).members()) {
            Senders inTopic = senders;
            if (topic.at("enabled").isOff() || closes(topic.at("groupPolicy"))) {
                inTopic = Senders.NOBODY;
            } else if (topic.at("allowFrom").exists()) {
                inTopic = account.senders(topic.at("allowFrom"));
            } else if (topic.at("groupPolicy").word().equals("allowlist")
                    && !group.at("allowFrom").exists()) {
                inTopic = allowed;
            }
            if (!inTopic.equals(senders)) {
                topic.leaveOut("Laneway has one list for a whole group, which keeps those whom every topic lets in");
                senders = senders.and(inTopic);
            }
        }
        return senders;
    }

    private static boolean closes(Source policy) {
        return policy.use().exists() && !List.of("open", "allowlist").contains(policy.word());
    }
}

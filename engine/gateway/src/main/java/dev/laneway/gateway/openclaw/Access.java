package dev.laneway.gateway.openclaw;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Whom one bot answers. Where Laneway cannot say just what OpenClaw's file says, this says less. Every group gets a list
 * of its own, since a Laneway group without one is also open to whoever has paired, and OpenClaw's is not.
 */
final class Access {
    private static final String ANY = "*";

    private Senders direct;
    private boolean pairing;
    private final Map<String, Senders> groups = new LinkedHashMap<>();

    Access(Account account) {
        Senders listed = listed(account);
        Source policy = account.first(scope -> Source.first(scope.at("dmPolicy"), scope.at("dm", "policy")));
        String chosen = policy.exists()
                ? policy.oneOf("pairing", "allowlist", "open", "disabled").orElse("disabled")
                : "pairing";
        pairing = chosen.equals("pairing");
        direct = chosen.equals("open") ? listed : listed.onlyThoseNamed();
        if (listed.isEverybody() && !chosen.equals("open")) {
            allowFrom(account).leaveOut("its \"*\" is kept only where dmPolicy is \"open\"");
        }
        if (chosen.equals("disabled") || account.at("dm", "enabled").isOff()) {
            closeDirectChats();
        }
        account.at("direct").members().forEach(this::applyRulesOfOneChat);

        Source groupPolicy = account.at("groupPolicy");
        String groupsChosen = groupPolicy.exists()
                ? groupPolicy.oneOf("allowlist", "open", "disabled").orElse("disabled")
                // The default for all channels may not reach this one, so it counts only if it closes.
                : account.root()
                                .at("channels", "defaults", "groupPolicy")
                                .word()
                                .equals("disabled")
                        ? "disabled"
                        : "allowlist";
        if (!groupsChosen.equals("disabled")) {
            boolean isOpen = groupsChosen.equals("open");
            groups.putAll(
                    switch (account.channel()) {
                        case "telegram" -> TelegramGroups.of(account, isOpen, listed);
                        case "discord" -> DiscordServers.of(account, isOpen);
                        case "slack" -> SlackChannels.of(account, isOpen);
                        default -> noGroups(account);
                    });
        }
        applySendPolicy(account.root().at("session", "sendPolicy"), account.channel());
    }

    /** Keeps only these people's direct chats and these groups. */
    void narrowTo(Set<String> people, Set<String> chats) {
        if (!people.contains(ANY)) {
            direct = direct.and(new Senders(List.copyOf(people), false));
            pairing = false;
        }
        if (!chats.contains(ANY)) {
            // A Telegram group's id is negative. A Discord channel may be in a server that is closed.
            Senders inAny = groups.remove(ANY);
            if (inAny != null) {
                chats.stream().filter(chat -> chat.startsWith("-")).forEach(chat -> groups.putIfAbsent(chat, inAny));
            }
            // Emptied and not removed, or a channel would get the list of its server.
            groups.replaceAll((chat, senders) -> chats.contains(chat) ? senders : Senders.NOBODY);
        }
    }

    void writeTo(Target bot) {
        bot.put("allowFrom", direct.toList());
        if (!pairing) {
            bot.put("pairing", false);
        }
        groups.forEach((id, senders) -> bot.at("groups", id).put("allowFrom", senders.toList()));
    }

    private static Map<String, Senders> noGroups(Account account) {
        Stream.of("groupPolicy", "groups", "groupAllowFrom")
                .forEach(key -> account.at(key).leaveOut("this channel's groups stay closed until you open them"));
        return Map.of();
    }

    private static Source allowFrom(Account account) {
        return account.first(scope -> Source.first(scope.at("allowFrom"), scope.at("dm", "allowFrom")));
    }

    /** An account's "*" does not open what the list of its channel keeps closed. */
    private static Senders listed(Account account) {
        Senders listed = account.senders(allowFrom(account));
        Source shared = account.section().at("allowFrom");
        Source own = account.own().at("allowFrom");
        if (!listed.isEverybody() || !own.exists() || !namesSomebody(shared)) {
            return listed;
        }
        return namesSomebody(own) ? listed.onlyThoseNamed() : account.senders(shared);
    }

    private static boolean namesSomebody(Source list) {
        return list.elements().stream().anyMatch(entry -> !entry.word().equals(ANY));
    }

    private void applyRulesOfOneChat(Source chat) {
        boolean restricts = chat.all()
                .anyMatch(key -> Set.of("dmPolicy", "groupPolicy", "allowFrom", "requireTopic")
                                .contains(key.name())
                        || (key.name().equals("enabled") && !key.word().equals("true")));
        if (restricts) {
            chat.leaveOut("Laneway has no rules for one direct chat, so this chat is closed, and nobody can pair");
            direct = chat.name().equals(ANY) ? Senders.NOBODY : direct.without(chat.name());
            pairing = false;
        }
    }

    private void applySendPolicy(Source policy, String channel) {
        List<Source> denials = policy.at("rules").elements().stream()
                .filter(rule -> !rule.at("action").word().equals("allow"))
                .map(rule -> rule.at("match"))
                .filter(match ->
                        List.of("", channel).contains(match.at("channel").word()))
                .toList();
        Stream<String> denied =
                List.of("", "allow").contains(policy.at("default").word())
                        ? denials.stream().map(match -> match.at("chatType").word())
                        : Stream.of("");
        denied.forEach(kind -> {
            policy.leaveOut("Laneway has no such rules, so each kind of chat that they may silence is closed");
            if (!List.of("group", "channel").contains(kind)) {
                closeDirectChats();
            }
            if (!List.of("direct", "dm").contains(kind)) {
                groups.clear();
            }
        });
    }

    private void closeDirectChats() {
        direct = Senders.NOBODY;
        pairing = false;
    }
}

package dev.laneway.core.internal.channel;

import static java.util.Objects.requireNonNull;

import dev.laneway.core.config.Section;
import dev.laneway.sdk.channel.InboundMessage;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Who is let in on each channel, by configuration. By default nobody is. */
public final class AccessRules {
    private static final String ANY = "*";

    private final Map<String, Rules> byChannel = new HashMap<>();

    public AccessRules(Section root) {
        Section channels = root.section("channels");
        for (String id : channels.keys()) {
            Section channel = channels.section(id);
            if (channel.texts("admins").contains(ANY)) {
                throw channel.invalid("admins", "cannot hold \"*\": name each admin");
            }
            Map<String, Optional<Set<String>>> groups = new HashMap<>();
            for (String group : channel.section("groups").keys()) {
                Section rules = channel.section("groups").section(group);
                groups.put(
                        group,
                        rules.has("allowFrom") ? Optional.of(Set.copyOf(rules.texts("allowFrom"))) : Optional.empty());
            }
            byChannel.put(
                    id, new Rules(Set.copyOf(channel.texts("allowFrom")), Set.copyOf(channel.texts("admins")), groups));
        }
    }

    /** @param paired whether an operator has approved the sender's pairing code; asked only if that matters */
    Access of(String channel, InboundMessage message, BooleanSupplier paired) {
        Rules rules = byChannel.getOrDefault(channel, Rules.NOBODY);

        Optional<Set<String>> groupMembers = Optional.empty();
        if (message.isGroup()) {
            Optional<String> opened = Stream.of(
                            List.of(message.route(channel).chat()), message.groupAliases(), List.of(ANY))
                    .flatMap(List::stream)
                    .filter(rules.groups::containsKey)
                    .findFirst();
            if (opened.isEmpty()) {
                return Access.CLOSED_GROUP;
            }
            groupMembers = requireNonNull(rules.groups.get(opened.get()));
        }
        if (names(rules.admins, message)) {
            return Access.ADMIN;
        }
        boolean allowed = groupMembers
                .map(members -> lists(members, message))
                .orElseGet(() -> lists(rules.allowFrom, message) || paired.getAsBoolean());
        return allowed ? Access.MEMBER : Access.STRANGER;
    }

    private static boolean lists(Set<String> allowed, InboundMessage message) {
        return allowed.contains(ANY) || names(allowed, message);
    }

    private static boolean names(Set<String> ids, InboundMessage message) {
        return ids.contains(message.sender().id()) || !Collections.disjoint(ids, message.senderAliases());
    }

    enum Access {
        ADMIN,
        MEMBER,
        STRANGER,
        CLOSED_GROUP
    }

    /** @param groups the open groups, each with its own list of senders if it has one */
    private record Rules(Set<String> allowFrom, Set<String> admins, Map<String, Optional<Set<String>>> groups) {
        static final Rules NOBODY = new Rules(Set.of(), Set.of(), Map.of());
    }
}

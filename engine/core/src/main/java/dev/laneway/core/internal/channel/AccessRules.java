package dev.laneway.core.internal.channel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hashing;
import dev.laneway.core.config.Section;
import dev.laneway.sdk.Route;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Who is let in on each channel, by configuration. By default nobody is. */
public final class AccessRules {
    private static final String ANY = "*";

    /** Sorted, as is all within it, so that equal rules have equal fingerprints. */
    private final Map<String, Rules> byChannel = new TreeMap<>();

    private final Set<String> configured;

    /** @param configured the accounts that the operator has; the root also holds the defaults of all other channels */
    public AccessRules(Section root, Set<String> configured) {
        this.configured = new TreeSet<>(configured);
        Section channels = root.section("channels");
        for (String id : channels.keys()) {
            byChannel.put(id, Rules.from(channels.section(id)));
        }
    }

    /** @param paired whether an operator has approved the sender's pairing code; asked only if that matters */
    Access of(Visitor visitor, BooleanSupplier paired) {
        Rules rules = at(visitor.route());

        Optional<Set<String>> groupMembers = Optional.empty();
        if (visitor.isGroup()) {
            Optional<String> opened = Stream.of(
                            List.of(visitor.route().chat()), visitor.aliases().ofGroup(), List.of(ANY))
                    .flatMap(List::stream)
                    .filter(rules.groups::containsKey)
                    .findFirst();
            if (opened.isEmpty()) {
                return Access.CLOSED_GROUP;
            }
            groupMembers = requireNonNull(rules.groups.get(opened.get()));
        }
        if (names(rules.admins, visitor)) {
            return Access.ADMIN;
        }
        boolean allowed = groupMembers
                .map(members -> lists(members, visitor))
                .orElseGet(() -> lists(rules.allowFrom, visitor) || paired.getAsBoolean());
        return allowed ? Access.MEMBER : Access.STRANGER;
    }

    /** Whether a stranger who writes here is given a code. */
    boolean offersPairing(Route route) {
        return at(route).pairing;
    }

    boolean isConfigured(String channel) {
        return configured.contains(channel);
    }

    /** Changes whenever the rules do. */
    String fingerprint() {
        return Hashing.sha256().hashString(configured + " " + byChannel, UTF_8).toString();
    }

    private Rules at(Route route) {
        return byChannel.getOrDefault(route.channel(), Rules.NOBODY);
    }

    private static boolean lists(Set<String> allowed, Visitor visitor) {
        return allowed.contains(ANY) || names(allowed, visitor);
    }

    private static boolean names(Set<String> ids, Visitor visitor) {
        return ids.contains(visitor.senderId())
                || !Collections.disjoint(ids, visitor.aliases().ofSender());
    }

    enum Access {
        ADMIN,
        MEMBER,
        STRANGER,
        CLOSED_GROUP;

        /** Whether it is enough for what somebody sent, as an admin or not. */
        boolean covers(boolean sentAsAdmin) {
            return this == ADMIN || (this == MEMBER && !sentAsAdmin);
        }
    }

    /** @param groups the open groups, each with its own list of senders if it has one */
    private record Rules(
            Set<String> allowFrom, Set<String> admins, Map<String, Optional<Set<String>>> groups, boolean pairing) {
        static final Rules NOBODY = new Rules(Set.of(), Set.of(), Map.of(), true);

        static Rules from(Section channel) {
            if (channel.texts("admins").contains(ANY)) {
                throw channel.invalid("admins", "cannot hold \"*\": name each admin");
            }
            Map<String, Optional<Set<String>>> groups = new TreeMap<>();
            for (String group : channel.section("groups").keys()) {
                Section rules = channel.section("groups").section(group);
                groups.put(
                        group,
                        rules.has("allowFrom")
                                ? Optional.of(new TreeSet<>(rules.texts("allowFrom")))
                                : Optional.empty());
            }
            return new Rules(
                    new TreeSet<>(channel.texts("allowFrom")),
                    new TreeSet<>(channel.texts("admins")),
                    groups,
                    channel.flag("pairing").orElse(true));
        }
    }
}

package dev.laneway.core.internal.agent;

import dev.laneway.core.config.Section;
import dev.laneway.core.message.AccountId;
import dev.laneway.core.message.SessionKey;
import dev.laneway.core.precedence.Resolved;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.InboundMessage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Chooses the agent of a channel's message, with a few look-ups however many bindings there are. */
public final class Bindings {
    private static final String ANY = "*";
    private static final Resolved<String> UNBOUND = new Resolved<>(SessionKey.MAIN_AGENT, "default");

    private final Map<Match, Binding> byMatch = new HashMap<>();

    /** Reads the bindings, which may name only the accounts with these ids. */
    public Bindings(Section root, Set<String> accounts) {
        List<Section> written = root.sections("bindings");
        for (int index = 0; index < written.size(); index++) {
            Section binding = written.get(index);
            String agent = Agents.named(root, binding, "agentId")
                    .orElseThrow(() -> binding.invalid("agentId", "is missing: each binding names an agent."));
            byMatch.putIfAbsent(
                    match(binding.section("match"), accounts),
                    new Binding(index, new Resolved<>(agent, "bindings[" + index + "]")));
        }
    }

    public String agentOf(String channel, InboundMessage message) {
        if (byMatch.isEmpty()) {
            return UNBOUND.value();
        }
        List<String> ids = new ArrayList<>(message.isGroup() ? message.groupAliases() : message.senderAliases());
        ids.add(
                message.isGroup()
                        ? message.route(channel).chat()
                        : message.sender().id());
        return choose(channel, message.isGroup(), ids).value();
    }

    /**
     * The agent, and the binding that chose it.
     *
     * @param peerIds the ids of the group, or of the person in a direct chat; with none, no binding of a peer matches
     */
    public Resolved<String> choose(String channel, boolean group, List<String> peerIds) {
        AccountId account = AccountId.of(channel);
        Kind kind = group ? Kind.GROUP : Kind.DIRECT;
        Binding found = first(account, kind, peerIds);
        if (found == null && !peerIds.isEmpty()) {
            found = first(account, kind, List.of(ANY));
        }
        if (found == null) {
            found = first(account, null, List.of(ANY));
        }
        return found == null ? UNBOUND : found.agent;
    }

    private @Nullable Binding first(AccountId account, @Nullable Kind kind, List<String> peerIds) {
        for (String name : List.of(account.name(), ANY)) {
            Binding earliest = null;
            for (String peer : peerIds) {
                Binding binding = byMatch.get(new Match(account.channel(), name, kind, peer));
                if (binding != null && (earliest == null || binding.index < earliest.index)) {
                    earliest = binding;
                }
            }
            if (earliest != null) {
                return earliest;
            }
        }
        return null;
    }

    private static Match match(Section match, Set<String> accounts) {
        String channel = required(match, "channel");
        Set<String> channels = new TreeSet<>();
        Set<String> names = new TreeSet<>();
        for (String id : accounts) {
            AccountId account = AccountId.of(id);
            channels.add(account.channel());
            if (account.channel().equals(channel)) {
                names.add(account.name());
            }
        }
        if (names.isEmpty()) {
            throw match.invalid("channel", Agents.unknown(channel, "channel that takes bindings", channels));
        }
        String account = match.text("accountId").map(String::strip).orElse(Route.DEFAULT_ACCOUNT);
        if (!account.equals(ANY) && !names.contains(account)) {
            throw match.invalid("accountId", Agents.unknown(account, "account on " + channel, names));
        }
        Section peer = match.section("peer");
        if (peer.keys().isEmpty()) {
            return new Match(channel, account, null, ANY);
        }
        Kind kind = peer.choice("kind", Kind.class)
                .orElseThrow(() -> peer.invalid("kind", "is missing. It is direct or group."));
        boolean isDirect = kind == Kind.DIRECT || kind == Kind.DM;
        return new Match(channel, account, isDirect ? Kind.DIRECT : Kind.GROUP, required(peer, "id"));
    }

    private static String required(Section section, String key) {
        return section.text(key)
                .map(String::strip)
                .filter(text -> !text.isEmpty())
                .orElseThrow(() -> section.invalid(key, "is missing or empty."));
    }

    /** The last two are what some platforms call the first two. */
    private enum Kind {
        DIRECT,
        GROUP,
        DM,
        CHANNEL
    }

    private record Match(
            String channel, String account, @Nullable Kind kind, String peer) {}

    private record Binding(int index, Resolved<String> agent) {}
}

package dev.laneway.gateway.openclaw;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Which agent answers where. */
final class Bindings {
    private static final String ANY = "*";

    private final Agents agents;
    private final List<Account> accounts;
    private final List<Binding> bindings = new ArrayList<>();
    private final List<String> remarks;

    private record Peer(boolean isDirect, String id, boolean isServer) {}

    private record Binding(String agent, String channel, String account, Optional<Peer> peer) {
        boolean isFor(Account bot) {
            return channel.equals(bot.channel()) && (account.equals(ANY) || account.equals(bot.name()));
        }
    }

    Bindings(Source root, Agents agents, List<Account> accounts, List<String> remarks) {
        this.agents = agents;
        this.accounts = accounts;
        this.remarks = remarks;
        root.at("bindings").use().elements().forEach(this::add);
    }

    /** Among several agents with no default, OpenClaw answers only where a binding matches. Laneway's main would answer the rest. */
    void closeWhatIsUnbound(Account account, Access access) {
        List<Binding> own = bindings.stream().filter(it -> it.isFor(account)).toList();
        if (agents.fallback().isEmpty() && own.stream().allMatch(it -> it.peer.isPresent())) {
            Set<String> chats = peers(own, false);
            List.copyOf(chats)
                    .forEach(server -> account.at("guilds", server, "channels").members().stream()
                            .map(Source::name)
                            .filter(channel -> !channel.equals(ANY))
                            .forEach(chats::add));
            access.narrowTo(peers(own, true), chats);
            remarks.add("The %s account %s has no agent of its own, so only the chats that a binding names stay open."
                    .formatted(account.channel(), account.name()));
        }
    }

    void writeTo(Target root) {
        List<Binding> all = new ArrayList<>(bindings);
        // In Laneway the first of a channel's and its server's bindings wins, and in OpenClaw the channel's.
        all.sort(Comparator.comparing(it -> it.peer.filter(Peer::isServer).isPresent()));
        agents.fallback()
                .filter(agent -> !agent.equals(Agents.MAIN))
                .ifPresent(agent -> accounts.stream()
                        .map(Account::channel)
                        .distinct()
                        .forEach(channel -> all.add(new Binding(agent, channel, ANY, Optional.empty()))));
        if (!all.isEmpty()) {
            root.put("bindings", all.stream().map(Bindings::written).toList());
        }
    }

    private void add(Source entry) {
        Source match = entry.at("match");
        Source peer = match.at("peer");
        // A Laneway group on Discord is a channel or a whole server.
        boolean isServer = !peer.exists() && match.at("guildId").exists();
        boolean hasPeer = isServer || peer.exists();
        String kind = isServer ? "group" : peer.at("kind").word();
        String written = (isServer ? match.at("guildId") : peer.at("id")).word();
        String id = match.at("channel").word().equals("slack") ? written.toUpperCase(Locale.ROOT) : written;
        String account = match.at("accountId").word();
        Binding binding = new Binding(
                Agents.id(entry.at("agentId").word()),
                match.at("channel").word(),
                account.isEmpty() ? Account.DEFAULT : account,
                Optional.of(new Peer(List.of("direct", "dm").contains(kind), id, isServer))
                        .filter(unused -> hasPeer));
        boolean isPlain = List.of("", "route").contains(entry.at("type").word())
                && match.members().stream()
                        .allMatch(key -> List.of("channel", "accountId", isServer ? "guildId" : "peer")
                                .contains(key.name()))
                && (!hasPeer
                        || (List.of("direct", "dm", "group", "channel").contains(kind)
                                && id.matches("\\*|[-+]?\\d+|[CGUW][A-Z0-9]{8,}")));
        if (!isPlain) {
            entry.leaveOut("a binding in Laneway matches only a channel, an account, and a person or a whole chat");
        } else if (accounts.stream().noneMatch(binding::isFor) || !agents.has(binding.agent)) {
            entry.leaveOut("its account or its agent is not in the result");
        } else {
            List.of(entry.at("type"), entry.at("agentId")).forEach(Source::use);
            match.all().forEach(Source::use);
            bindings.add(binding);
        }
    }

    private static Set<String> peers(List<Binding> bindings, boolean isDirect) {
        return bindings.stream()
                .flatMap(binding -> binding.peer.stream())
                .filter(peer -> peer.isDirect == isDirect)
                .map(Peer::id)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static Map<String, ?> written(Binding binding) {
        Target written = new Target().put("agentId", binding.agent);
        Target match = written.at("match").put("channel", binding.channel);
        if (!binding.account.equals(Account.DEFAULT)) {
            match.put("accountId", binding.account);
        }
        binding.peer.ifPresent(peer ->
                match.at("peer").put("kind", peer.isDirect ? "direct" : "group").put("id", peer.id));
        return written.toMap();
    }
}

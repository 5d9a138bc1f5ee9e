package dev.laneway.gateway.cli;

import static dev.laneway.gateway.cli.Cells.text;

import dev.laneway.core.Setup;
import dev.laneway.core.message.AccountId;
import dev.laneway.core.message.Keys;
import dev.laneway.core.message.QueueOverride;
import dev.laneway.core.message.SessionKey;
import dev.laneway.core.precedence.Resolved;
import dev.laneway.core.store.SessionRecord;
import dev.laneway.gateway.home.Home;
import dev.laneway.gateway.protocol.Identity;
import dev.laneway.gateway.protocol.Wire;
import dev.laneway.sdk.SetupException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "explain",
        description = "Show the agent and the queue settings that a message gets, and where each comes from.")
public final class ExplainCommand extends Report {
    @Option(
            names = "--channel",
            paramLabel = "ID",
            description =
                    "Any channel's id. By default the session's, or else webchat, that of chat and gateway clients.")
    private @Nullable String channel;

    @Option(
            names = "--session",
            paramLabel = "KEY",
            description = "Include what /queue stored in this session: a full key, or a chat session's name.")
    private @Nullable String session;

    @Option(names = "--account", paramLabel = "NAME", description = "An account of that channel; by default, default.")
    private @Nullable String account;

    @ArgGroup
    private Peer peer = new Peer();

    @Override
    JsonNode gather(Home home) {
        try (Setup setup = home.inspect(ExplainCommand::bearsOnTheQueue)) {
            List<String> place = placeOfSession();
            String id = account(setup, place);
            Resolved<String> agent = agent(setup, id, place);
            ObjectNode result = (ObjectNode) Wire.settings(setup.explain(agent.value(), id, stored(home)));
            result.putObject("agent").put("value", agent.value()).put("source", agent.source());
            return result;
        }
    }

    /** The choice of a runtime does, since a runtime may have a quiet window of its own. */
    private static boolean bearsOnTheQueue(String key) {
        return key.startsWith("messages.queue") || key.endsWith("runtime") || key.equals("bindings");
    }

    /** The channel, the bot, direct or group, and the peer; empty unless a channel's session is named. */
    private List<String> placeOfSession() {
        List<String> parts = session == null ? List.of() : Keys.split(Identity.fullKey(session));
        return parts.size() >= 6 && List.of("direct", "group").contains(parts.get(4)) ? parts.subList(2, 6) : List.of();
    }

    private String account(Setup setup, List<String> place) {
        String named = channel != null ? channel.strip() : place.isEmpty() ? Home.LOCAL_CHANNEL : place.getFirst();
        String id = account == null ? named : new AccountId(AccountId.of(named).channel(), account.strip()).id();
        if (!AccountId.of(id).isDefault() && !setup.accounts().contains(id)) {
            throw new SetupException("There is no account " + id + ". Those configured are: "
                    + (setup.accounts().isEmpty() ? "none" : String.join(", ", setup.accounts())) + ".");
        }
        return id;
    }

    private Resolved<String> agent(Setup setup, String id, List<String> place) {
        String typed = peer.group != null ? peer.group : peer.sender;
        if (typed != null || session == null) {
            return setup.agentFor(id, peer.group != null, typed == null ? List.of() : List.of(typed.strip()));
        }
        Resolved<String> ofSession = new Resolved<>(SessionKey.agentOf(Identity.fullKey(session)), "the session's key");
        if (place.isEmpty()) {
            return ofSession;
        }
        Resolved<String> bound = setup.agentFor(id, place.get(2).equals("group"), List.of(place.get(3)));
        return bound.value().equals(ofSession.value()) ? bound : ofSession;
    }

    private QueueOverride stored(Home home) {
        if (session == null) {
            return QueueOverride.NONE;
        }
        String key = Identity.fullKey(session);
        Optional<SessionRecord> record = home.peekSession(key);
        if (record.isEmpty()) {
            LoggerFactory.getLogger(ExplainCommand.class).warn("There is no session {} yet.", key);
        }
        return record.map(SessionRecord::override).orElse(QueueOverride.NONE);
    }

    @Override
    void describe(JsonNode result, Printout out) {
        out.table(
                result.properties(),
                List.of("SETTING", "VALUE", "SOURCE"),
                setting -> List.of(
                        setting.getKey(), text(setting.getValue(), "value"), text(setting.getValue(), "source")));
    }

    static final class Peer {
        @Option(names = "--sender", paramLabel = "ID", description = "For a direct message from this person.")
        @Nullable
        String sender;

        @Option(names = "--group", paramLabel = "ID", description = "For a message in this group.")
        @Nullable
        String group;
    }
}

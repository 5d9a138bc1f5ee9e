package dev.laneway.gateway.cli;

import static dev.laneway.gateway.cli.Cells.text;

import dev.laneway.core.Setup;
import dev.laneway.core.message.Keys;
import dev.laneway.core.message.QueueOverride;
import dev.laneway.core.store.SessionRecord;
import dev.laneway.gateway.home.Home;
import dev.laneway.gateway.protocol.Identity;
import dev.laneway.gateway.protocol.Wire;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

@Command(name = "explain", description = "Show the queue settings in force, and where each comes from.")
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

    @Override
    JsonNode gather(Home home) {
        try (Setup setup = home.inspect(ExplainCommand::bearsOnTheQueue)) {
            return Wire.settings(setup.explain(channel(), stored(home)));
        }
    }

    /** The choice of a runtime does, since a runtime may have a quiet window of its own. */
    private static boolean bearsOnTheQueue(String key) {
        return key.startsWith("messages.queue") || key.endsWith("runtime");
    }

    private String channel() {
        if (channel != null) {
            return channel.strip();
        }
        // A channel's session is named channel:account:direct:person or channel:account:group:chat.
        List<String> parts = session == null ? List.of() : Keys.split(Identity.shortName(session.strip()));
        return parts.size() >= 4 && List.of("direct", "group").contains(parts.get(2))
                ? parts.getFirst()
                : Home.LOCAL_CHANNEL;
    }

    private QueueOverride stored(Home home) {
        if (session == null) {
            return QueueOverride.NONE;
        }
        String key = Identity.AGENT + Identity.shortName(session.strip());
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
}

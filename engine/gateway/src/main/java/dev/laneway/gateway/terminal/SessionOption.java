package dev.laneway.gateway.terminal;

import dev.laneway.core.message.SessionKey;
import dev.laneway.gateway.protocol.Identity;
import dev.laneway.sdk.SetupException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that {@code chat} and {@code tui} share, as a picocli mixin. */
final class SessionOption {
    @Option(
            names = "--session",
            paramLabel = "NAME",
            description = "The conversation to begin or continue (default: ${DEFAULT-VALUE}).")
    String name = "main";

    @Option(names = "--agent", paramLabel = "ID", description = "The agent to talk to (default: main).")
    @Nullable
    String agent;

    /** The session as the gateway's clients name it. */
    String key() {
        if (agent == null) {
            return name;
        }
        String id = agent.strip();
        String key = Identity.fullKey(name);
        if (!SessionKey.agentOf(SessionKey.prefixOf(id)).equals(id)) {
            throw new SetupException("--agent takes an agent's id, not \"" + agent + "\".");
        }
        if (key.equals(name.strip()) && !SessionKey.agentOf(key).equals(id)) {
            throw new SetupException("The session " + key + " is not one of the agent " + id + ".");
        }
        return key.equals(name.strip()) ? key : SessionKey.forAgent(id, key);
    }

    String agentId() {
        return SessionKey.agentOf(Identity.fullKey(key()));
    }
}

package dev.laneway.core.internal.run;

import dev.laneway.core.internal.agent.Agents;
import dev.laneway.core.internal.agent.Bindings;
import dev.laneway.core.internal.plugin.Extensions;
import dev.laneway.core.message.Handling;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.SessionKey;
import dev.laneway.sdk.runtime.AgentRuntime;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Chooses the runtime instance of a turn. */
public final class Runtimes {
    private final Extensions extensions;
    private final Supplier<Choice> choice;

    public Runtimes(Extensions extensions, Supplier<Choice> choice) {
        this.extensions = extensions;
        this.choice = choice;
    }

    /** The agents other than {@code main}. */
    public Set<String> namedAgents() {
        return choice.get().agents.instances().keySet();
    }

    public Bindings bindings() {
        return choice.get().bindings;
    }

    /** What a new message in this session stores as its {@link Handling#runtime()}. */
    public @Nullable String toStore(String session, @Nullable String asked) {
        if (asked != null || choice.get().agents.known().isEmpty()) {
            return asked;
        }
        String agent = SessionKey.agentOf(session);
        return choice.get().agents.known().contains(agent) ? Handling.runtimeOfAgent(agent) : null;
    }

    /** The main agent's. */
    public String forChannel(String channel) {
        Choice inForce = choice.get();
        return inForce.byChannel.getOrDefault(channel, inForce.defaultId);
    }

    public String forMessage(Message message) {
        return resolve(message.handling().runtime(), message.route().channel());
    }

    /** For an agent that is no longer configured, this gives an id that no instance has. */
    public String resolve(@Nullable String stored, String channel) {
        if (stored == null) {
            return forChannel(channel);
        }
        return choice.get().agents.instances().getOrDefault(Handling.agentOf(stored), stored);
    }

    public boolean isOfRemovedAgent(Message message) {
        String agent = message.agent();
        return !agent.equals(SessionKey.MAIN_AGENT)
                && !choice.get().agents.instances().containsKey(agent);
    }

    public boolean isAvailable(String id) {
        Optional<Extensions.Pinned<AgentRuntime>> runtime = pin(id);
        runtime.ifPresent(pinned -> pinned.pin().close());
        return runtime.isPresent();
    }

    Optional<Extensions.Pinned<AgentRuntime>> pin(String id) {
        return extensions.runtime(id);
    }

    /** The main agent's runtime on each channel, the other agents, and which agent gets a channel's message. */
    public record Choice(String defaultId, Map<String, String> byChannel, Agents agents, Bindings bindings) {}
}

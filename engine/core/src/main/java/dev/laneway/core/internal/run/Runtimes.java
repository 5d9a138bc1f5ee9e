package dev.laneway.core.internal.run;

import dev.laneway.core.internal.plugin.Extensions;
import dev.laneway.core.message.Message;
import dev.laneway.sdk.runtime.AgentRuntime;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Chooses the runtime of a turn. */
public final class Runtimes {
    private final Extensions extensions;
    private final Supplier<Choice> choice;

    public Runtimes(Extensions extensions, Supplier<Choice> choice) {
        this.extensions = extensions;
        this.choice = choice;
    }

    public String forChannel(String channel) {
        Choice inForce = choice.get();
        return inForce.byChannel.getOrDefault(channel, inForce.defaultId);
    }

    public String forMessage(Message message) {
        String named = message.handling().runtime();
        return named != null ? named : forChannel(message.route().channel());
    }

    public boolean isAvailable(String id) {
        Optional<Extensions.Pinned<AgentRuntime>> runtime = pin(id);
        runtime.ifPresent(pinned -> pinned.pin().close());
        return runtime.isPresent();
    }

    Optional<Extensions.Pinned<AgentRuntime>> pin(String id) {
        return extensions.runtime(id);
    }

    /** The runtime that the configuration gives each channel. */
    public record Choice(String defaultId, Map<String, String> byChannel) {}
}

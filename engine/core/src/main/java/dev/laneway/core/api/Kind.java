package dev.laneway.core.api;

import dev.laneway.sdk.channel.ChannelAdapter;
import dev.laneway.sdk.command.Command;
import dev.laneway.sdk.event.Listener;
import dev.laneway.sdk.filter.Filter;
import dev.laneway.sdk.queue.DebounceDefaultsProvider;
import dev.laneway.sdk.queue.DropStrategy;
import dev.laneway.sdk.runtime.AgentRuntime;
import dev.laneway.sdk.tool.Tool;

/** The kinds of extension. Later versions may add more. */
public enum Kind {
    CHANNEL("channel", ChannelAdapter.class, "channels"),
    RUNTIME("runtime", AgentRuntime.class, "runtimes"),
    DROP_STRATEGY("drop strategy", DropStrategy.class, "plugins"),
    DEBOUNCE_DEFAULTS("debounce defaults", DebounceDefaultsProvider.class, "plugins"),
    FILTER("filter", Filter.class, "plugins"),
    TOOL("tool", Tool.class, "plugins"),
    COMMAND("command", Command.class, "plugins"),
    LISTENER("listener", Listener.class, "plugins");

    private final String label;
    private final Class<?> type;
    private final String group;

    Kind(String label, Class<?> type, String group) {
        this.label = label;
        this.type = type;
        this.group = group;
    }

    /** The name that people read. */
    public String label() {
        return label;
    }

    /** The interface that such an extension implements. */
    public Class<?> type() {
        return type;
    }

    /** The section of the configuration that holds this kind's subtrees. */
    public String group() {
        return group;
    }
}

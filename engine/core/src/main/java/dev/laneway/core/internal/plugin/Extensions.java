package dev.laneway.core.internal.plugin;

import dev.laneway.core.internal.plugin.Declaration.DeclaredCommand;
import dev.laneway.core.internal.plugin.Declaration.DeclaredTool;
import dev.laneway.sdk.channel.ChannelAdapter;
import dev.laneway.sdk.command.Command;
import dev.laneway.sdk.event.Listener;
import dev.laneway.sdk.filter.Filter;
import dev.laneway.sdk.queue.DropStrategy;
import dev.laneway.sdk.runtime.AgentRuntime;
import dev.laneway.sdk.tool.Tool;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The extensions in force. Answers change as jars come and go. No method blocks or runs plugin code. */
public interface Extensions {
    /** The runtime with this id, already pinned, so that a replacement cannot close it between look-up and use. */
    Optional<Pinned<AgentRuntime>> runtime(String id);

    /** The strategy with this id, already pinned. */
    Optional<Pinned<DropStrategy>> dropStrategy(String id);

    Set<String> dropStrategyIds();

    Optional<Pinned<Filter>> filter(String id);

    Optional<Pinned<Tool>> tool(String id);

    List<DeclaredTool> tools();

    Optional<Pinned<Command>> command(String id);

    List<DeclaredCommand> commands();

    Optional<Pinned<Listener>> listener(String id);

    Set<String> listenerIds();

    /** Runs the action after each change of extensions, on the thread that made it. */
    void onChange(Runnable action);

    Optional<DebounceDefault> channelDebounce(String channel);

    Optional<DebounceDefault> runtimeDebounce(String runtime);

    /** Tells the watcher of every configured channel, now and as they come and go, one call at a time. */
    void watchChannels(ChannelWatcher watcher);

    /** An extension and the pin that its user must close. */
    record Pinned<T>(Extension<T> extension, Extension.Pin pin) {}

    /** A quiet window, and the plugin that proposed it. */
    record DebounceDefault(Duration window, String plugin) {}

    /** Follows the channels. Its methods must not block; it pins a channel for as long as it uses it. */
    interface ChannelWatcher {
        /** A channel is new, or replaces the one with its id. */
        void added(Extension<ChannelAdapter> channel);

        void removed(String id);
    }
}

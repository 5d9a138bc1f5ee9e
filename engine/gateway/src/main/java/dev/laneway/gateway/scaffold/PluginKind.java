package dev.laneway.gateway.scaffold;

import dev.laneway.core.api.Kind;
import dev.laneway.sdk.channel.ChannelAdapter;
import dev.laneway.sdk.queue.DropStrategy;
import dev.laneway.sdk.runtime.AgentRuntime;
import java.util.Locale;

/** What a new project provides. */
enum PluginKind {
    CHANNEL(Kind.CHANNEL, ChannelAdapter.class, "FolderChannel"),
    RUNTIME(Kind.RUNTIME, AgentRuntime.class, "EchoRuntime"),
    DROP_STRATEGY(Kind.DROP_STRATEGY, DropStrategy.class, "DropShortest");

    final Kind extension;
    final Class<?> service;
    final String className;

    PluginKind(Kind extension, Class<?> service, String className) {
        this.extension = extension;
        this.service = service;
        this.className = className;
    }

    /** As the command line and the archetype spell it. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}

package dev.laneway.gateway.scaffold;

import dev.laneway.core.api.Kind;
import java.util.Locale;

/** What a new project provides. */
enum PluginKind {
    CHANNEL(Kind.CHANNEL, "FolderChannel"),
    WEBHOOK(Kind.CHANNEL, "HookChannel"),
    RUNTIME(Kind.RUNTIME, "EchoRuntime"),
    DROP_STRATEGY(Kind.DROP_STRATEGY, "DropShortest"),
    FILTER(Kind.FILTER, "BlockedWords"),
    TOOL(Kind.TOOL, "WordCount"),
    COMMAND(Kind.COMMAND, "Greeting"),
    LISTENER(Kind.LISTENER, "RunLog");

    final Kind extension;
    final String className;

    PluginKind(Kind extension, String className) {
        this.extension = extension;
        this.className = className;
    }

    /** As the command line and the archetype spell it. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}

package dev.laneway.core.internal.plugin;

import dev.laneway.sdk.channel.ChatCommand;

/** What an extension said of itself when it was built. Reading it runs no plugin code. */
public sealed interface Declaration {
    record DeclaredTool(String name, String description, String inputSchema) implements Declaration {}

    record DeclaredCommand(ChatCommand listed, boolean isForAdmins) implements Declaration {}
}

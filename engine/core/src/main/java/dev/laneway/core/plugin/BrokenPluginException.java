package dev.laneway.core.plugin;

import dev.laneway.core.api.PluginInfo;

/** A plugin cannot be used at all. It holds only text, so that it keeps no class loader alive. */
final class BrokenPluginException extends Exception {
    private static final long serialVersionUID = 1L;

    private final transient PluginInfo info;

    BrokenPluginException(PluginInfo plugin, String problem) {
        super(problem);
        this.info = plugin.withProblem(problem);
    }

    PluginInfo info() {
        return info;
    }
}

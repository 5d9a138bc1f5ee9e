package dev.laneway.core;

import com.typesafe.config.ConfigFactory;
import dev.laneway.core.api.PluginInfo;
import dev.laneway.core.internal.plugin.PluginCheck;
import dev.laneway.core.internal.plugin.PluginHost;
import java.nio.file.Path;
import java.util.List;

/** Examines plugin jars without an engine. Their drop strategies and debounce providers are built, so their code runs. */
public final class PluginJars {
    private PluginJars() {}

    /** Loads the jar as a gateway would, and says what it provides or why it will not load. */
    public static PluginInfo check(Path jar) {
        return PluginCheck.of(jar);
    }

    /** The plugins in a directory, the broken ones too. */
    public static List<PluginInfo> list(Path directory) {
        try (PluginHost host = PluginHost.builder().directory(directory).load(ConfigFactory.empty())) {
            return host.plugins();
        }
    }
}

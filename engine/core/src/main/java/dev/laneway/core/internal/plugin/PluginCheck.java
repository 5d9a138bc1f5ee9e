package dev.laneway.core.internal.plugin;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.laneway.core.api.PluginInfo;
import dev.laneway.core.internal.schema.Schema;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Says what a jar provides, or exactly why it will not load. */
public final class PluginCheck {
    private PluginCheck() {}

    /**
     * Loads the jar as a gateway would, and unloads it. Channels, runtimes and filters are linked and their
     * constructors checked; the other kinds are built. A complaint about the configuration is no problem of
     * the jar, since there is none here.
     */
    public static PluginInfo of(Path jar) {
        List<PluginInfo> verdict = new ArrayList<>();
        try (Workspace workspace = new Workspace(Optional.empty())) {
            PluginJar.load(jar, true, workspace, verdict::add).ifPresent(plugin -> {
                verdict.add(check(plugin));
                plugin.close(Plugin.TIME_LIMIT).join();
            });
        }
        return verdict.getFirst();
    }

    private static PluginInfo check(Plugin plugin) {
        PluginInfo info = plugin.info();
        Config nothing = ConfigFactory.empty();
        try {
            Config defaults = plugin.declareIn(Schema.of(Schema.reference(PluginCheck.class.getClassLoader())))
                    .apply(nothing);
            for (ExtensionType type : plugin.types) {
                plugin.factory(ExtensionInstance.defaultOf(type.provided()), defaults)
                        .prepare(type.implementation());
            }
            return plugin
                    .build(RequiredExtensions.passive(nothing).active()::instancesOf, defaults, Plugin.TIME_LIMIT)
                    .stream()
                    .filter(failure -> !failure.isOperators())
                    .findFirst()
                    .map(failure -> info.withProblem(failure.problem()))
                    .orElse(info);
        } catch (RuntimeException | LinkageError failure) {
            return info.withProblem(Failures.describe(failure));
        }
    }
}

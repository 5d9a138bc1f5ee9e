package dev.laneway.core.internal.plugin;

import com.typesafe.config.Config;
import dev.laneway.core.api.Kind;
import dev.laneway.core.api.PluginInfo.Provided;
import dev.laneway.sdk.SetupException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * One plugin's part in a change of configuration. New instances are built beside the old ones, which the published
 * {@link Catalog} goes on serving, so the change can be given up without a trace.
 */
final class Rebuild {
    private final Plugin plugin;
    private final Map<Provided, BuiltExtension<?>> built;
    private final Map<Provided, String> problems;
    private final Map<Provided, Duration> windows;

    Rebuild(Plugin plugin) {
        this.plugin = plugin;
        built = new LinkedHashMap<>(plugin.built);
        problems = new LinkedHashMap<>(plugin.problems);
        windows = new HashMap<>(plugin.windows);
    }

    /**
     * Builds the wanted instances that are new or have changed, and leaves out the unwanted.
     *
     * @throws SetupException if one cannot be built
     */
    void stage(RequiredExtensions wanted, Predicate<ExtensionInstance> isUnchanged, Config config, Duration limit) {
        // What an embedding program made cannot be made again.
        if (!plugin.isGiven()) {
            Set<Provided> kept = new HashSet<>();
            plugin.types.stream()
                    .flatMap(type -> wanted.instancesOf(type).stream())
                    // The windows are not kept by provider, so all providers are asked again.
                    .filter(instance -> instance.type().kind() != Kind.DEBOUNCE_DEFAULTS && isUnchanged.test(instance))
                    .forEach(instance -> kept.add(instance.key()));
            plugin.built.keySet().retainAll(kept);
            plugin.problems.keySet().retainAll(kept);
            plugin.windows.clear();
        }
        for (Plugin.Failure failure : plugin.build(wanted::instancesOf, config, limit)) {
            if (!failure.problem().equals(problems.get(failure.instance()))) {
                throw new SetupException(failure.problem());
            }
        }
    }

    /** Goes back to the old instances. */
    void abandon() {
        retireThoseNotIn(plugin.built, built);
        restore(plugin.built, built);
        restore(plugin.problems, problems);
        restore(plugin.windows, windows);
    }

    /** Lets go of the old instances, once the new ones are published. Each closes when its last user has ended. */
    void finish() {
        retireThoseNotIn(built, plugin.built);
    }

    private void retireThoseNotIn(Map<Provided, BuiltExtension<?>> all, Map<Provided, BuiltExtension<?>> kept) {
        all.forEach((key, extension) -> {
            if (!extension.equals(kept.get(key)) && !plugin.isGiven()) {
                plugin.supersede(extension);
            }
        });
    }

    private static <V> void restore(Map<Provided, V> map, Map<Provided, V> earlier) {
        map.clear();
        map.putAll(earlier);
    }
}

package dev.laneway.core.internal.plugin;

import com.google.common.collect.MapDifference;
import com.google.common.collect.Maps;
import com.typesafe.config.Config;
import dev.laneway.core.api.Kind;
import dev.laneway.core.api.PluginInfo;
import dev.laneway.core.api.PluginInfo.Provided;
import dev.laneway.core.internal.plugin.Declaration.DeclaredCommand;
import dev.laneway.core.internal.plugin.Declaration.DeclaredTool;
import dev.laneway.core.internal.plugin.Extensions.DebounceDefault;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Everything that readers may ask, frozen at one moment. */
record Catalog(
        Config config,
        List<PluginInfo> plugins,
        Set<Provided> declared,
        Map<Provided, BuiltExtension<?>> built,
        Map<Provided, DebounceDefault> windows,
        List<DeclaredTool> tools,
        List<DeclaredCommand> commands) {

    /** Where plugins propose different windows, the earlier one wins. */
    static Catalog of(Config config, List<Plugin> running, Collection<PluginInfo> refused) {
        List<PluginInfo> plugins = new ArrayList<>();
        Set<Provided> declared = new HashSet<>();
        Map<Provided, BuiltExtension<?>> built = new LinkedHashMap<>();
        Map<Provided, DebounceDefault> windows = new HashMap<>();
        for (Plugin plugin : running) {
            PluginInfo info = plugin.info();
            // Of an extension that an embedding program made, there is nothing to list.
            if (!plugin.isGiven()) {
                plugins.add(info);
            }
            declared.addAll(info.provides());
            built.putAll(plugin.built);
            plugin.windows.forEach((type, window) -> windows.putIfAbsent(type, new DebounceDefault(window, info.id())));
        }
        plugins.addAll(refused);
        return new Catalog(
                config,
                List.copyOf(plugins),
                declared,
                built,
                windows,
                declarations(built, DeclaredTool.class),
                declarations(built, DeclaredCommand.class));
    }

    /** The step between two configurations: only the channels that stay, as they are, and all else of both. */
    Catalog towards(Catalog next) {
        Map<Provided, BuiltExtension<?>> both = new LinkedHashMap<>(built);
        both.keySet().removeIf(key -> key.kind() == Kind.CHANNEL && !next.built.containsKey(key));
        both.putAll(Maps.filterKeys(next.built, key -> key.kind() != Kind.CHANNEL));
        return new Catalog(next.config, next.plugins, declared, both, next.windows, next.tools, next.commands);
    }

    Reconfiguration.Changes changesTo(Catalog next) {
        MapDifference<Provided, BuiltExtension<?>> difference = Maps.difference(built, next.built);
        return new Reconfiguration.Changes(
                difference.entriesOnlyOnRight().keySet(),
                difference.entriesDiffering().keySet(),
                difference.entriesOnlyOnLeft().keySet());
    }

    /** By id, so that replacing a jar does not change the order of the tools in a model's cached prompt. */
    private static <D extends Declaration> List<D> declarations(Map<Provided, BuiltExtension<?>> built, Class<D> type) {
        return built.values().stream()
                .sorted(Comparator.comparing(BuiltExtension::id))
                .flatMap(extension -> extension.declaration().stream())
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }

    static Set<String> ids(Kind kind, Collection<Provided> extensions) {
        return extensions.stream()
                .filter(provided -> provided.kind() == kind)
                .map(Provided::id)
                .collect(Collectors.toCollection(TreeSet::new));
    }
}

package dev.laneway.core.internal.plugin;

import com.typesafe.config.Config;
import dev.laneway.core.api.PluginInfo.Provided;
import dev.laneway.core.config.Section;
import dev.laneway.core.internal.schema.Schema;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Which instances are to be built. It only grows, and also holds for jars that arrive later.
 *
 * @param isActive whether the engine runs, and so needs tools, commands and listeners
 * @param filters those that {@code messages.filters} lists
 * @param named the instances beside the default ones, by kind and id
 */
record RequiredExtensions(
        Set<String> runtimes,
        boolean channels,
        boolean isActive,
        List<String> filters,
        Set<String> configuredChannels,
        Map<Provided, ExtensionInstance> named) {
    /** Only what connects to nothing. */
    static RequiredExtensions passive(Config user, Map<Provided, ExtensionInstance> named) {
        return new RequiredExtensions(
                Set.of(),
                false,
                false,
                Section.root(user).section("messages").texts("filters"),
                Section.root(user).section(Schema.CHANNELS).keys(),
                named);
    }

    RequiredExtensions and(Set<String> moreRuntimes, boolean alsoChannels) {
        Set<String> all = new HashSet<>(runtimes);
        all.addAll(moreRuntimes);
        return new RequiredExtensions(all, channels || alsoChannels, isActive, filters, configuredChannels, named);
    }

    RequiredExtensions active() {
        return new RequiredExtensions(runtimes, channels, true, filters, configuredChannels, named);
    }

    /** A named instance takes the place of a default one with its id. */
    List<ExtensionInstance> instancesOf(ExtensionType type) {
        Provided provided = type.provided();
        boolean given = type.given() != null;
        return Stream.concat(
                        named.containsKey(provided) ? Stream.empty() : Stream.of(ExtensionInstance.defaultOf(provided)),
                        named.values().stream().filter(it -> it.type().equals(provided)))
                .filter(it -> switch (provided.kind()) {
                    case CHANNEL ->
                        channels && (given || named.containsKey(it.key()) || configuredChannels.contains(it.id()));
                    case RUNTIME -> given || runtimes.contains(it.id());
                    case FILTER -> filters.contains(it.id());
                    case TOOL, COMMAND, LISTENER -> given || isActive;
                    case DROP_STRATEGY, DEBOUNCE_DEFAULTS -> true;
                })
                .toList();
    }
}

package dev.laneway.core.internal.plugin;

import com.typesafe.config.Config;
import dev.laneway.core.api.PluginInfo.Provided;
import dev.laneway.core.config.Section;
import dev.laneway.core.internal.config.InstanceIds;
import dev.laneway.core.internal.schema.Schema;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Which instances are to be built. It also holds for jars that arrive later.
 *
 * @param isActive whether the engine runs, and so needs tools, commands and listeners
 * @param filters those that {@code messages.filters} lists
 */
record RequiredExtensions(
        Set<String> runtimes,
        boolean channels,
        boolean isActive,
        List<String> filters,
        Set<String> configuredChannels) {
    /** Only what connects to nothing. */
    static RequiredExtensions passive(Config user) {
        return new RequiredExtensions(
                Set.of(),
                false,
                false,
                Section.root(user).section("messages").texts("filters"),
                Section.root(user).section(Schema.CHANNELS).keys());
    }

    RequiredExtensions and(Set<String> moreRuntimes, boolean alsoChannels) {
        Set<String> all = new HashSet<>(runtimes);
        all.addAll(moreRuntimes);
        return new RequiredExtensions(all, channels || alsoChannels, isActive, filters, configuredChannels);
    }

    RequiredExtensions active() {
        return new RequiredExtensions(runtimes, channels, true, filters, configuredChannels);
    }

    /** An extension that an embedding program made is its own and only instance. */
    List<ExtensionInstance> instancesOf(ExtensionType type) {
        Provided provided = type.provided();
        boolean given = type.given() != null;
        Stream<String> own = Stream.of(provided.id());
        Stream<String> ids = switch (provided.kind()) {
            case CHANNEL ->
                given ? own.filter(id -> channels) : configuredChannels.stream().filter(id -> channels);
            case RUNTIME -> given ? own : runtimes.stream();
            case FILTER -> own.filter(filters::contains);
            case TOOL, COMMAND, LISTENER -> own.filter(id -> given || isActive);
            case DROP_STRATEGY, DEBOUNCE_DEFAULTS -> own;
        };
        return ids.filter(id -> InstanceIds.typeOf(id).equals(provided.id()))
                .sorted()
                .map(id -> new ExtensionInstance(id, provided))
                .toList();
    }
}

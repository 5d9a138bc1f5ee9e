package dev.laneway.core;

import dev.laneway.core.config.Section;
import dev.laneway.core.internal.config.Nearest;
import dev.laneway.core.internal.plugin.PluginHost;
import dev.laneway.sdk.SetupException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Works out which runtime serves each channel, and checks that it exists. */
final class RuntimeChoice {
    private static final Logger LOG = LoggerFactory.getLogger(RuntimeChoice.class);

    final String defaultId;
    final Map<String, String> byChannel = new HashMap<>();

    private final PluginHost plugins;
    private final LanewayBuilder options;

    RuntimeChoice(Section root, PluginHost plugins, LanewayBuilder options) {
        this.plugins = plugins;
        this.options = options;
        Section agents = root.section("agents").section("defaults");
        defaultId = named(agents).orElseGet(this::implied);
        Section channels = root.section("channels");
        for (String channel : channels.keys()) {
            named(channels.section(channel)).ifPresent(id -> byChannel.put(channel, id));
        }
    }

    /** Every runtime that a turn may ask for. */
    Set<String> inUse() {
        Set<String> ids = new TreeSet<>(plugins.configuredRuntimeIds());
        ids.add(defaultId);
        ids.addAll(byChannel.values());
        return ids;
    }

    private Optional<String> named(Section section) {
        Optional<String> id = section.text("runtime");
        if (id.isPresent() && !plugins.runtimeIds().contains(id.get())) {
            Optional<String> near = Nearest.of(id.get(), plugins.runtimeIds());
            // Where jars can arrive later, only a likely typo is a fault.
            if (near.isPresent() || options.watchedDirectory == null) {
                throw section.invalid(
                        "runtime",
                        "is \"" + id.get() + "\", which no plugin provides; "
                                + near.map(it -> "did you mean \"" + it + "\"?")
                                        .orElse("there are " + list(plugins.runtimeIds())));
            }
            LOG.warn("No plugin provides the runtime {} yet. Its messages wait until one does.", id.get());
        }
        return id;
    }

    private String implied() {
        Set<String> candidates = new TreeSet<>(plugins.configuredRuntimeIds());
        if (options.lastResortRuntime != null) {
            candidates.remove(options.lastResortRuntime);
            if (candidates.isEmpty()) {
                return options.lastResortRuntime;
            }
        }
        if (options.preferredRuntime != null && candidates.contains(options.preferredRuntime)) {
            return options.preferredRuntime;
        }
        if (candidates.isEmpty()) {
            candidates.addAll(plugins.runtimeIds());
        }
        if (candidates.size() != 1) {
            throw new SetupException(
                    candidates.isEmpty()
                            ? "There is no runtime. Give the builder one, or add a plugin that provides one."
                            : "There are several runtimes (" + list(candidates)
                                    + "). Choose one with agents.defaults.runtime.");
        }
        return candidates.iterator().next();
    }

    private static String list(Set<String> ids) {
        return ids.isEmpty() ? "none" : String.join(", ", new TreeSet<>(ids));
    }
}

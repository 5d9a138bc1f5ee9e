package dev.laneway.core;

import com.typesafe.config.Config;
import dev.laneway.core.config.Section;
import dev.laneway.core.internal.agent.Agents;
import dev.laneway.core.internal.agent.Bindings;
import dev.laneway.core.internal.agent.Instances;
import dev.laneway.core.internal.config.InstanceIds;
import dev.laneway.core.internal.config.Nearest;
import dev.laneway.core.internal.plugin.PluginHost;
import dev.laneway.core.internal.run.Runtimes;
import dev.laneway.core.message.SessionKey;
import dev.laneway.sdk.SetupException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Works out which runtime serves each agent and each channel, and checks that it exists. */
final class RuntimeChoice {
    private static final Logger LOG = LoggerFactory.getLogger(RuntimeChoice.class);

    private final PluginHost plugins;
    private final LanewayBuilder options;
    private final Set<String> configured;
    private final String defaultId;
    private final Map<String, String> byChannel = new HashMap<>();

    RuntimeChoice(Config written, Section root, PluginHost plugins, LanewayBuilder options) {
        this.plugins = plugins;
        this.options = options;
        configured = configured(written, options);
        Section entries = root.section("agents").section("entries");
        Optional<String> fallback = named(root.section("agents").section("defaults"));
        entries.keys().forEach(agent -> named(entries.section(agent)));
        defaultId = entries.section(SessionKey.MAIN_AGENT)
                .text("runtime")
                .or(() -> fallback)
                .orElseGet(this::implied);
        Section channels = root.section("channels");
        for (String channel : channels.keys()) {
            named(channels.section(channel)).ifPresent(id -> byChannel.put(channel, id));
        }
    }

    /** The configuration with a section for each account and agent. It needs no plugin to be loaded. */
    static Config expand(Config written, LanewayBuilder options) {
        return Instances.expand(
                written,
                Section.root(written)
                        .section("agents")
                        .section("defaults")
                        .text("runtime")
                        .or(() -> impliedBy(configured(written, options), options)));
    }

    /** @param formerAgents those that were configured earlier in this process */
    Runtimes.Choice with(Section root, Set<String> accounts, Set<String> formerAgents) {
        return new Runtimes.Choice(
                defaultId, Map.copyOf(byChannel), Agents.from(root, formerAgents), new Bindings(root, accounts));
    }

    /** Every runtime instance that a turn may ask for. */
    Set<String> inUse() {
        Set<String> ids = new TreeSet<>(configured);
        // A section that only agents are laid over need not be complete, and must start nothing of its own.
        configured.stream()
                .filter(id -> InstanceIds.nameOf(id).isPresent())
                .map(InstanceIds::typeOf)
                .forEach(ids::remove);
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
        return impliedBy(configured, options).orElseGet(() -> {
            Set<String> candidates = candidates(configured, options);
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
        });
    }

    private static Optional<String> impliedBy(Set<String> configured, LanewayBuilder options) {
        Set<String> candidates = candidates(configured, options);
        if (candidates.isEmpty()) {
            return Optional.ofNullable(options.lastResortRuntime);
        }
        return candidates.size() == 1
                ? candidates.stream().findAny()
                : Optional.ofNullable(options.preferredRuntime).filter(candidates::contains);
    }

    private static Set<String> candidates(Set<String> configured, LanewayBuilder options) {
        Set<String> candidates = new TreeSet<>(configured);
        candidates.removeIf(id ->
                id.equals(options.lastResortRuntime) || InstanceIds.nameOf(id).isPresent());
        return candidates;
    }

    /** Those that were given or have a section, whether or not a plugin provides them yet. */
    private static Set<String> configured(Config written, LanewayBuilder options) {
        Set<String> ids = new TreeSet<>(options.givenRuntimes);
        ids.addAll(Section.root(written).section("runtimes").keys());
        return ids;
    }

    private static String list(Set<String> ids) {
        return ids.isEmpty() ? "none" : String.join(", ", new TreeSet<>(ids));
    }
}

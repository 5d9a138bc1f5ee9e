package dev.laneway.core;

import static java.util.Objects.requireNonNull;

import com.google.inject.Module;
import com.typesafe.config.Config;
import dev.laneway.core.api.CheckOutcome;
import dev.laneway.core.api.PluginInfo;
import dev.laneway.core.config.Section;
import dev.laneway.core.internal.admission.DropStrategies;
import dev.laneway.core.internal.config.Durations;
import dev.laneway.core.internal.config.Nearest;
import dev.laneway.core.internal.extension.FilterOrder;
import dev.laneway.core.internal.plugin.Extensions;
import dev.laneway.core.internal.plugin.Injectors;
import dev.laneway.core.internal.plugin.PluginHost;
import dev.laneway.core.internal.precedence.PrecedenceChain;
import dev.laneway.core.internal.queue.BuiltInDropStrategy;
import dev.laneway.core.internal.run.Runtimes;
import dev.laneway.core.internal.session.SessionSettings;
import dev.laneway.core.message.QueueOverride;
import dev.laneway.core.precedence.QueueSettings;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The plugins and the checked configuration, before any store is opened or any connection made. It takes no lock and
 * writes nothing, so it can be had while another process runs the engine.
 */
public final class Setup implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Setup.class);

    final AtomicReference<EngineSettings> settings;

    private final Config written;
    private final PluginHost plugins;
    private final RuntimeChoice choice;
    private final Runtimes runtimes;
    private final Module module;

    Setup(LanewayBuilder options, PluginHost plugins) {
        this.written = options.config;
        this.plugins = plugins;
        Section root = Section.root(plugins.config());
        choice = new RuntimeChoice(root, plugins, options);
        checkDropStrategy();
        FilterOrder.from(root).check(root, plugins.filterIds());
        Runtimes.Choice chosen = new Runtimes.Choice(choice.defaultId, Map.copyOf(choice.byChannel));
        settings = new AtomicReference<>(EngineSettings.read(written, root, chosen, deliverableChannels(options)));
        runtimes = new Runtimes(plugins, () -> requireNonNull(settings.get()).runtimes());
        module = binder -> {
            binder.install(EngineSettings.bindings(() -> requireNonNull(settings.get())));
            binder.bind(Extensions.class).toInstance(plugins);
            binder.bind(Runtimes.class).toInstance(runtimes);
        };
    }

    /** The configuration, with the defaults filled in. */
    public Config config() {
        return plugins.config();
    }

    /** Every plugin that was found, the broken ones too. */
    public List<PluginInfo> plugins() {
        return plugins.plugins();
    }

    /** The ids of the drop strategies that every engine has. */
    public static List<String> builtInDropStrategies() {
        return Stream.of(BuiltInDropStrategy.values())
                .map(BuiltInDropStrategy::id)
                .toList();
    }

    /** The id of the runtime that serves a channel. */
    public String runtimeOf(String channel) {
        return runtimes.forChannel(channel);
    }

    /** The settings that a message on this channel would get, in a session that has stored these. */
    public QueueSettings explain(String channel, QueueOverride stored) {
        return Injectors.create(module)
                .getInstance(SessionSettings.class)
                .resolve(channel, null, QueueOverride.NONE, stored);
    }

    @Override
    public void close() {
        plugins.close();
    }

    Module module() {
        return module;
    }

    PluginHost host() {
        return plugins;
    }

    /** Builds tools, commands, listeners, the runtimes in use and, if asked, the configured channels. */
    public void activate(boolean channels) {
        plugins.activate(choice.inUse(), channels);
    }

    /** Has the runtimes in use and the configured channels try their services, each within the limit. */
    public List<CheckOutcome> checkOnline(Duration limit) {
        return plugins.checkOnline(choice.inUse(), limit);
    }

    /** An operator who set a quiet window would otherwise wonder why it has no effect. */
    void noteOutrankedDebounce(PrecedenceChain chain) {
        if (!queue().has("debounceMs")) {
            return;
        }
        Set<String> channels =
                new TreeSet<>(Section.root(written).section("channels").keys());
        channels.add("");
        for (String channel : channels) {
            chain.pluginDebounce(channel, runtimeOf(channel))
                    .ifPresent(debounce -> LOG.info(
                            "On {}, the quiet window is {} from the {}, which outranks messages.queue.debounceMs;"
                                    + " messages.queue.debounceMsByChannel outranks both",
                            channel.isEmpty() ? "other channels" : channel,
                            Durations.format(debounce.value()),
                            debounce.source()));
        }
    }

    private void checkDropStrategy() {
        List<String> known = DropStrategies.ids(plugins);
        queue().text("drop")
                .filter(id -> known.stream().noneMatch(id::equalsIgnoreCase))
                .ifPresent(id -> {
                    Optional<String> near = Nearest.of(id, known);
                    if (near.isPresent()) {
                        throw queue().invalid(
                                        "drop",
                                        "is \"" + id + "\", which is no drop strategy; did you mean \"" + near.get()
                                                + "\"?");
                    }
                    LOG.warn(
                            "No plugin provides the drop strategy {}, so summarize applies until one does. There are {}.",
                            id,
                            String.join(", ", known));
                });
    }

    private Set<String> deliverableChannels(LanewayBuilder options) {
        Set<String> channels =
                new HashSet<>(Section.root(written).section("channels").keys());
        channels.removeAll(options.localChannels);
        channels.addAll(options.givenChannels);
        return channels;
    }

    private Section queue() {
        return Section.root(written).section("messages").section("queue");
    }
}

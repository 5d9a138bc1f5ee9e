package dev.laneway.core;

import com.google.inject.Injector;
import com.google.inject.Module;
import com.google.inject.ProvisionException;
import com.google.inject.TypeLiteral;
import com.google.inject.util.Modules;
import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.laneway.core.admission.Submission;
import dev.laneway.core.api.Kind;
import dev.laneway.core.channel.SessionKeys;
import dev.laneway.core.cluster.Cluster;
import dev.laneway.core.config.ConfigFile;
import dev.laneway.core.config.Secrets;
import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.internal.plugin.Injectors;
import dev.laneway.core.internal.plugin.PluginHost;
import dev.laneway.core.internal.remote.Profile;
import dev.laneway.core.internal.session.MemoryBudget;
import dev.laneway.core.internal.shard.Shards;
import dev.laneway.core.session.BacklogLimits;
import dev.laneway.core.store.MemoryStore;
import dev.laneway.core.store.Store;
import dev.laneway.core.store.StoreException;
import dev.laneway.core.time.SystemTime;
import dev.laneway.core.time.Threads;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.core.time.VirtualTime;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.channel.ChannelAdapter;
import dev.laneway.sdk.command.Command;
import dev.laneway.sdk.event.Listener;
import dev.laneway.sdk.filter.Filter;
import dev.laneway.sdk.queue.DebounceDefaultsProvider;
import dev.laneway.sdk.queue.DropStrategy;
import dev.laneway.sdk.runtime.AgentRuntime;
import dev.laneway.sdk.tool.Tool;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Puts an engine together. Only a runtime is needed; a fault in the configuration is a {@link SetupException}. */
public final class LanewayBuilder {
    final Set<String> givenRuntimes = new HashSet<>();
    final Set<String> givenChannels = new HashSet<>();
    final Set<String> localChannels = new HashSet<>(Set.of(Submission.DEFAULT_CHANNEL));
    final List<Consumer<? super EngineEvent>> listeners = new ArrayList<>();
    Config config = ConfigFactory.empty();
    Secrets secrets = new Secrets();
    boolean foregroundOnly;

    @Nullable
    Supplier<Config> configSource;

    @Nullable
    Path watchedDirectory;

    @Nullable
    String preferredRuntime;

    @Nullable
    String lastResortRuntime;

    private final PluginHost.Builder plugins = PluginHost.builder();
    private final List<Module> overrides = new ArrayList<>();
    private Supplier<? extends Store> store = MemoryStore::new;
    private @Nullable Function<Store, ? extends Cluster> cluster;
    private SessionKeys sessionKeys = SessionKeys.DEFAULT;
    private int shards = 1;
    private @Nullable VirtualTime virtualTime;
    private ClassLoader classLoader = LanewayBuilder.class.getClassLoader();

    LanewayBuilder() {}

    /** The configuration, as an operator would write it: with no defaults filled in. */
    public LanewayBuilder config(Config written) {
        config = written;
        configSource = null;
        return this;
    }

    /** The configuration, from a source that is read now, and again for each {@linkplain Laneway#reloads() reload}. */
    public LanewayBuilder configSource(Supplier<Config> written) {
        config = written.get();
        configSource = written;
        return this;
    }

    /** The configuration, as JSON5 text. */
    public LanewayBuilder config(String json5) {
        return config(ConfigFile.parse(json5, "the configuration"));
    }

    /** The configuration, from a JSON5, JSON or HOCON file. */
    public LanewayBuilder configFile(Path file) {
        return configSource(() -> ConfigFile.read(file, System.getenv()));
    }

    /** The secrets to mask, for a program that has more of them or masks its log too. The configuration's are added. */
    public LanewayBuilder secrets(Secrets shared) {
        secrets = shared;
        return this;
    }

    /** Where the queue is kept; by default in memory. The engine opens it once all else is checked, and closes it. */
    public LanewayBuilder store(Supplier<? extends Store> opener) {
        store = opener;
        return this;
    }

    /**
     * Makes the engine one node of a cluster, whose nodes share the store. The engine opens it after the store, joins it
     * when it starts, and closes it. The cluster says how many shards there are.
     */
    public LanewayBuilder cluster(Function<Store, ? extends Cluster> opener) {
        cluster = opener;
        return this;
    }

    /** The one runtime of a program that needs no other. */
    public LanewayBuilder runtime(AgentRuntime runtime) {
        return runtime("app", runtime);
    }

    public LanewayBuilder runtime(String id, AgentRuntime runtime) {
        givenRuntimes.add(id);
        plugins.runtime(id, runtime);
        return this;
    }

    /**
     * What to use if {@code agents.defaults.runtime} is not set.
     *
     * @param preferred if several runtimes are configured and this is one of them
     * @param lastResort if none is
     */
    public LanewayBuilder defaultRuntimes(String preferred, String lastResort) {
        preferredRuntime = preferred;
        lastResortRuntime = lastResort;
        return this;
    }

    /** A channel. Who is let in is still a matter of {@code channels.<id>} in the configuration. */
    public LanewayBuilder channel(String id, ChannelAdapter channel) {
        givenChannels.add(id);
        plugins.channel(id, channel);
        return this;
    }

    /** Names a channel that the program serves itself, with no adapter, so that nothing is scheduled for delivery on it. */
    public LanewayBuilder localChannel(String id) {
        localChannels.add(id);
        return this;
    }

    public LanewayBuilder dropStrategy(String id, DropStrategy strategy) {
        plugins.dropStrategy(id, strategy);
        return this;
    }

    public LanewayBuilder debounceDefaults(String id, DebounceDefaultsProvider provider) {
        plugins.debounceDefaults(id, provider);
        return this;
    }

    /** A filter, which runs where {@code messages.filters} lists its id. */
    public LanewayBuilder filter(String id, Filter filter) {
        plugins.give(Kind.FILTER, id, filter);
        return this;
    }

    /** A tool, which runtimes are offered under this name. */
    public LanewayBuilder tool(String name, Tool tool) {
        plugins.give(Kind.TOOL, name, tool);
        return this;
    }

    /** A chat command. Its name has no slash. */
    public LanewayBuilder command(String name, Command command) {
        plugins.give(Kind.COMMAND, name, command);
        return this;
    }

    /** A listener that gets what a plugin's gets. {@link #onEvent} gives more, in the engine's own types. */
    public LanewayBuilder listener(String id, Listener listener) {
        plugins.give(Kind.LISTENER, id, listener);
        return this;
    }

    /** Loads the plugin jars of a directory. If two have the same id, the one in the earlier directory is used. */
    public LanewayBuilder pluginDirectory(Path directory) {
        plugins.directory(directory);
        return this;
    }

    /** As {@link #pluginDirectory}, and follows the directory while the engine runs. */
    public LanewayBuilder watchedPluginDirectory(Path directory) {
        watchedDirectory = directory;
        return pluginDirectory(directory);
    }

    /** Where to look for the program's own {@code META-INF/services}; by default, where the engine was loaded. */
    public LanewayBuilder classLoader(ClassLoader loader) {
        classLoader = loader;
        return this;
    }

    /** The directory under which each plugin gets one of its own; by default a temporary one. */
    public LanewayBuilder pluginDataDirectory(Path directory) {
        plugins.stateRoot(directory);
        return this;
    }

    /**
     * Keeps agents from reading a file or directory, such as the store's. The configuration's files and the plugins' data
     * directory are hidden anyway.
     */
    public LanewayBuilder hideFromAgents(Path path) {
        plugins.hide(path);
        return this;
    }

    /**
     * Keeps agents from changing what the program loads or runs, even in a directory that they are granted. That holds
     * anyway for the class path, the JDK, the plugin directories and the {@code PATH}.
     */
    public LanewayBuilder protectFromAgents(Path path) {
        plugins.seal(path);
        return this;
    }

    /** How channels' messages map to sessions. */
    public LanewayBuilder sessionKeys(SessionKeys mapping) {
        sessionKeys = mapping;
        return this;
    }

    /** Adds a listener that misses nothing, not even the messages that are found open at start. */
    public LanewayBuilder onEvent(Consumer<? super EngineEvent> listener) {
        listeners.add(listener);
        return this;
    }

    /** Connects no channel, and fires no cron job or heartbeat. Replies for channels wait in the outbox. */
    public LanewayBuilder foregroundOnly() {
        foregroundOnly = true;
        return this;
    }

    /** How many commit loops share the sessions; by default one, which is fastest on a store that has one writer. */
    public LanewayBuilder shards(int count) {
        if (count < 1) {
            throw new IllegalArgumentException("An engine needs at least one shard, not " + count);
        }
        shards = count;
        return this;
    }

    /** Runs the engine on a test's clock. */
    public LanewayBuilder virtualTime(VirtualTime time) {
        virtualTime = time;
        return this;
    }

    /** Replaces or adds to the engine's Guice bindings. */
    public LanewayBuilder override(Module module) {
        overrides.add(module);
        return this;
    }

    /** Loads the plugins and checks the configuration, and does no more. */
    public Setup inspect() {
        secrets.addAllIn(config);
        Config written = RuntimeChoice.expand(config, this);
        PluginHost host = plugins.classLoader(classLoader).load(written);
        try {
            return new Setup(this, written, host);
        } catch (RuntimeException e) {
            host.close();
            throw e;
        }
    }

    /** Opens the store and loads what it holds. Nothing runs until {@link Laneway#start()}. */
    public Laneway open() {
        Deque<Runnable> cleanUp = new ArrayDeque<>();
        try {
            Setup setup = inspect();
            cleanUp.push(setup::close);
            Store opened = store.get();
            cleanUp.push(opened::close);
            Module clock = clock(cleanUp);
            Optional<Cluster> peers = Optional.ofNullable(cluster).map(opener -> opener.apply(opened));
            peers.ifPresent(it -> cleanUp.push(it::close));
            int count = peers.map(Cluster::shards).orElse(shards);
            Module engine = binder -> {
                binder.disableCircularProxies();
                binder.bind(Store.class).toInstance(opened);
                binder.bind(SessionKeys.class).toInstance(sessionKeys);
                binder.bind(BacklogLimits.class).toInstance(BacklogLimits.DEFAULT);
                binder.bind(Shards.Count.class).toInstance(new Shards.Count(count));
                binder.bind(MemoryBudget.class).toInstance(MemoryBudget.halfOfHeapAmong(count));
                binder.bind(new TypeLiteral<Optional<Cluster>>() {}).toInstance(peers);
                binder.bind(Profile.class).toProvider(setup::profile);
            };
            Injector injector = Injectors.create(
                    Modules.override(setup.module(), clock, engine).with(overrides));
            Node node = injector.getInstance(Node.class);
            node.open(this, cleanUp);
            return new Laneway(node, setup, this, cleanUp);
        } catch (RuntimeException e) {
            cleanUp.forEach(Runnable::run);
            throw e instanceof ProvisionException && e.getCause() instanceof StoreException cause ? cause : e;
        }
    }

    /** Opens the engine and starts it. */
    public Laneway start() {
        Laneway laneway = open();
        try {
            laneway.start();
            return laneway;
        } catch (RuntimeException e) {
            laneway.close();
            throw e;
        }
    }

    private Module clock(Deque<Runnable> cleanUp) {
        if (virtualTime != null) {
            return clock(virtualTime, virtualTime);
        }
        SystemTime real = new SystemTime();
        cleanUp.push(real::close);
        return clock(real, real);
    }

    private static Module clock(Timekeeper time, Threads threads) {
        return binder -> {
            binder.bind(Timekeeper.class).toInstance(time);
            binder.bind(Threads.class).toInstance(threads);
        };
    }
}

package dev.laneway.core.internal.plugin;

import com.typesafe.config.Config;
import dev.laneway.core.api.CheckOutcome;
import dev.laneway.core.api.Kind;
import dev.laneway.core.api.PluginInfo;
import dev.laneway.core.api.PluginInfo.Provided;
import dev.laneway.core.config.Section;
import dev.laneway.core.internal.config.InstanceIds;
import dev.laneway.core.internal.plugin.Declaration.DeclaredCommand;
import dev.laneway.core.internal.plugin.Declaration.DeclaredTool;
import dev.laneway.core.internal.sandbox.SandboxSettings;
import dev.laneway.core.internal.sandbox.Sandboxes;
import dev.laneway.core.internal.schema.Schema;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.channel.ChannelAdapter;
import dev.laneway.sdk.command.Command;
import dev.laneway.sdk.event.Listener;
import dev.laneway.sdk.filter.Filter;
import dev.laneway.sdk.queue.DebounceDefaultsProvider;
import dev.laneway.sdk.queue.DropStrategy;
import dev.laneway.sdk.runtime.AgentRuntime;
import dev.laneway.sdk.tool.Tool;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The plugins of one gateway. {@link Builder#load} finds them and checks the configuration, {@link #watch} turns on hot
 * drop-in, and {@link #activate} builds runtimes and channels.
 *
 * <p>Changes are made one at a time, under a lock that is held while plugin code runs. Readers never take it.
 */
public final class PluginHost implements Extensions, AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(PluginHost.class);

    private final Registry registry = new Registry();
    private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
    private final Map<Path, DirectoryWatcher> watchers = new ConcurrentHashMap<>();
    private final ReentrantLock changes = new ReentrantLock();
    private final Set<String> givenRuntimes;
    private final Duration quiet;
    private final PluginSelector selector;
    private final Sandboxes sandboxes;
    private volatile boolean closed;

    private PluginHost(Builder builder, Config user) {
        Config reference = Schema.reference(PluginHost.class.getClassLoader());
        if (builder.classLoader != null) {
            reference = Schema.reference(builder.classLoader).withFallback(reference);
        }
        givenRuntimes = Catalog.ids(Kind.RUNTIME, builder.given.keySet());
        quiet = builder.quiet;

        Workspace workspace = new Workspace(Optional.ofNullable(builder.stateRoot));
        sandboxes = workspace.sandboxes;
        sandboxes.hide(builder.hidden);
        sandboxes.seal(builder.sealed);
        sandboxes.seal(builder.directories);
        // A filter is built before the engine has its settings.
        sandboxes.follow(() -> SandboxSettings.from(user, Section.root(user), Set.of()));
        selector = new PluginSelector(
                new DeclaredKeys(reference),
                user,
                RequiredExtensions.passive(user),
                workspace,
                registry,
                builder.timeLimit);
    }

    public static Builder builder() {
        return new Builder();
    }

    /** The checked configuration, with the defaults of the engine and of every loaded plugin. */
    public Config config() {
        return registry.catalog().config();
    }

    public Sandboxes sandboxes() {
        return sandboxes;
    }

    /** Every plugin, followed by the jars that are broken, incompatible or duplicates. */
    public List<PluginInfo> plugins() {
        return registry.catalog().plugins();
    }

    /** The runtimes that are provided, built or not. */
    public Set<String> runtimeIds() {
        return Catalog.ids(Kind.RUNTIME, registry.catalog().declared());
    }

    /** The filters that are provided, listed or not. */
    public Set<String> filterIds() {
        return Catalog.ids(Kind.FILTER, registry.catalog().declared());
    }

    /**
     * Builds tools, commands, listeners, these runtimes and, if asked, the configured channels: now, and whenever a jar
     * brings one. A failure is its plugin's {@link PluginInfo#problem}, and the rest start.
     *
     * @throws SetupException if a runtime refuses its configuration, or any extension finds a value of the wrong type
     */
    public void activate(Set<String> runtimeIds, boolean channels) {
        change(() -> selector.activate(runtimeIds, channels));
    }

    /**
     * Goes over to another configuration. Only the instances whose settings differ are built again, and the old ones close
     * when their last user has ended.
     *
     * @throws SetupException if it is wrong or an instance refuses it; nothing has changed then
     */
    public void reconfigure(Config user, Reconfiguration engine) {
        change(() -> selector.reconfigure(user, engine));
    }

    /** Runs the checks of these runtimes and of the configured channels, all at once. It starts no channel. */
    public List<CheckOutcome> check(CheckKind kind, Set<String> runtimeIds, Duration limit) {
        changes.lock();
        try {
            return selector.check(kind, runtimeIds, limit);
        } finally {
            changes.unlock();
        }
    }

    /**
     * Follows the jars in this directory, which is made if need be. Its plugins are loaded afresh, from private copies;
     * so call this before {@link #activate}, or their runtimes and channels are built twice.
     */
    public void watch(Path directory) {
        change(() -> {
            Path watched = directory.toAbsolutePath().normalize();
            if (watchers.containsKey(watched)) {
                return;
            }
            try {
                watchers.put(
                        watched,
                        new DirectoryWatcher(watched, quiet, jars -> change(() -> selector.refresh(watched, jars))));
            } catch (IOException failure) {
                log.warn("Plugins put into {} will load only at the next start: {}", watched, failure.toString());
            }
            selector.refresh(watched, jar -> watched.equals(jar.getParent()));
        });
    }

    @Override
    public void onChange(Runnable listener) {
        listeners.add(listener);
    }

    @Override
    public Optional<Pinned<AgentRuntime>> runtime(String id) {
        // An embedding program's runtime is one object, which serves every agent that names it.
        String type = InstanceIds.typeOf(id);
        return registry.pin(Kind.RUNTIME, givenRuntimes.contains(type) ? type : id, AgentRuntime.class);
    }

    @Override
    public Optional<Pinned<DropStrategy>> dropStrategy(String id) {
        return registry.pin(Kind.DROP_STRATEGY, id, DropStrategy.class);
    }

    @Override
    public Set<String> dropStrategyIds() {
        return Catalog.ids(Kind.DROP_STRATEGY, registry.catalog().built().keySet());
    }

    @Override
    public Optional<Pinned<Filter>> filter(String id) {
        return registry.pin(Kind.FILTER, id, Filter.class);
    }

    @Override
    public Optional<Pinned<Tool>> tool(String id) {
        return registry.pin(Kind.TOOL, id, Tool.class);
    }

    @Override
    public List<DeclaredTool> tools() {
        return registry.catalog().tools();
    }

    @Override
    public Optional<Pinned<Command>> command(String id) {
        return registry.pin(Kind.COMMAND, id, Command.class);
    }

    @Override
    public List<DeclaredCommand> commands() {
        return registry.catalog().commands();
    }

    @Override
    public Optional<Pinned<Listener>> listener(String id) {
        return registry.pin(Kind.LISTENER, id, Listener.class);
    }

    @Override
    public Set<String> listenerIds() {
        return Catalog.ids(Kind.LISTENER, registry.catalog().built().keySet());
    }

    @Override
    public Optional<DebounceDefault> channelDebounce(String channel) {
        return debounce(new Provided(Kind.CHANNEL, channel));
    }

    @Override
    public Optional<DebounceDefault> runtimeDebounce(String runtime) {
        return debounce(new Provided(Kind.RUNTIME, runtime));
    }

    private Optional<DebounceDefault> debounce(Provided type) {
        return Optional.ofNullable(registry.catalog().windows().get(type));
    }

    @Override
    public void watchChannels(ChannelWatcher watcher) {
        registry.watch(watcher);
    }

    /** Closes every extension, pinned or not and within a time limit, and then the class loaders. Stop channels first. */
    @Override
    public void close() {
        closed = true;
        // This interrupts a change that waits for a plugin, and so frees the lock.
        watchers.values().forEach(DirectoryWatcher::close);
        changes.lock();
        try {
            watchers.values().forEach(DirectoryWatcher::close);
            selector.close();
        } finally {
            changes.unlock();
        }
    }

    private void change(Runnable change) {
        changes.lock();
        try {
            if (closed) {
                return;
            }
            change.run();
        } finally {
            changes.unlock();
        }
        if (!closed) {
            listeners.forEach(Runnable::run);
        }
    }

    /** Says where extensions come from. Given ones outrank the class path, which outranks the directories. */
    public static final class Builder {
        private final List<Path> directories = new ArrayList<>();
        private final List<Path> hidden = new ArrayList<>();
        private final List<Path> sealed = new ArrayList<>();
        private final Map<Provided, Object> given = new LinkedHashMap<>();
        private @Nullable ClassLoader classLoader;
        private @Nullable Path stateRoot;
        private Duration timeLimit = Plugin.TIME_LIMIT;
        private Duration quiet = Duration.ofMillis(250);

        private Builder() {}

        /** Adds a directory of jars, which need not exist. Earlier directories win a duplicate id. */
        public Builder directory(Path directory) {
            directories.add(directory.toAbsolutePath().normalize());
            return this;
        }

        /** Also takes the extensions and the {@code reference.conf} files of an embedding program. */
        public Builder classLoader(ClassLoader loader) {
            classLoader = loader;
            return this;
        }

        /** Where plugins' state directories are made. Without it they are temporary, and go when the host closes. */
        public Builder stateRoot(Path root) {
            stateRoot = root;
            return this;
        }

        /** Keeps extensions' children from reading a path. */
        public Builder hide(Path path) {
            hidden.add(path);
            return this;
        }

        /** Keeps extensions' children from changing a path. */
        public Builder seal(Path path) {
            sealed.add(path);
            return this;
        }

        /** Adds a runtime, which the host will close. */
        public Builder runtime(String id, AgentRuntime runtime) {
            return give(Kind.RUNTIME, id, runtime);
        }

        /** Adds a channel, which counts as configured. */
        public Builder channel(String id, ChannelAdapter channel) {
            return give(Kind.CHANNEL, id, channel);
        }

        public Builder dropStrategy(String id, DropStrategy strategy) {
            return give(Kind.DROP_STRATEGY, id, strategy);
        }

        public Builder debounceDefaults(String id, DebounceDefaultsProvider provider) {
            return give(Kind.DEBOUNCE_DEFAULTS, id, provider);
        }

        /**
         * Finds the plugins, checks the configuration and builds drop strategies, debounce providers and the listed filters.
         * It connects to nothing and writes nothing, so it is safe beside a running gateway.
         *
         * @throws SetupException if the configuration has an unknown key or a wrong type
         */
        public PluginHost load(Config userConfig) {
            PluginHost host = new PluginHost(this, userConfig);
            try {
                host.change(() -> host.selector.start(given, classLoader, directories));
            } catch (RuntimeException failure) {
                host.close();
                throw failure;
            }
            return host;
        }

        /** How long to wait for plugin code. */
        Builder timeLimit(Duration limit) {
            timeLimit = limit;
            return this;
        }

        /** How long a changed jar must have been left alone. */
        Builder quiet(Duration period) {
            quiet = period;
            return this;
        }

        /** Adds an extension of any kind. */
        public Builder give(Kind kind, String id, Object extension) {
            given.put(new Provided(kind, id), extension);
            return this;
        }
    }
}

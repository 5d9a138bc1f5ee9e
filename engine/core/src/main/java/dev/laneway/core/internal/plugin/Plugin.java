package dev.laneway.core.internal.plugin;

import com.google.inject.Injector;
import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import dev.laneway.core.api.Kind;
import dev.laneway.core.api.PluginInfo;
import dev.laneway.core.api.PluginInfo.Provided;
import dev.laneway.core.internal.config.Durations;
import dev.laneway.core.internal.schema.Schema;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.command.Command;
import dev.laneway.sdk.process.Sandbox;
import dev.laneway.sdk.queue.DebounceDefaultsProvider;
import dev.laneway.sdk.tool.Tool;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pf4j.ExtensionDescriptor;
import org.pf4j.ExtensionWrapper;
import org.pf4j.PluginRuntimeException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One loaded plugin: the types that it provides, and their instances that are built. Used by one thread at a time. */
final class Plugin {
    private static final Logger log = LoggerFactory.getLogger(Plugin.class);

    /** How long the host waits for a constructor, a debounce provider or an extension's {@code close}. */
    static final Duration TIME_LIMIT = Duration.ofSeconds(15);

    final List<ExtensionType> types;

    /** Null for a plugin that is part of an embedding program. */
    final @Nullable PluginJar jar;

    /** By the kind and id of the instance, like the problems. */
    final Map<Provided, BuiltExtension<?>> built = new LinkedHashMap<>();

    final Map<Provided, String> problems = new LinkedHashMap<>();

    /** Its debounce providers' answers, by type, copied so that reading them runs no plugin code. */
    final Map<Provided, Duration> windows = new HashMap<>();

    final Config reference;

    /** Built for settings that are no longer in force, and still in use. Each takes itself out when it has closed. */
    private final Set<BuiltExtension<?>> superseded = ConcurrentHashMap.newKeySet();

    private final PluginInfo identity;
    private final ClassLoader loader;
    private final Workspace workspace;

    /** By state directory, so that two instances of a type share no singleton. */
    private final Map<String, Supplier<Injector>> injectors = new HashMap<>();

    private @Nullable CompletableFuture<Void> unloaded;

    Plugin(
            PluginInfo info,
            ClassLoader loader,
            List<ExtensionType> types,
            Config reference,
            Workspace workspace,
            @Nullable PluginJar jar) {
        List<Provided> provides = types.stream().map(ExtensionType::provided).toList();
        for (Provided provided : provides) {
            if (Collections.frequency(provides, provided) > 1) {
                throw new PluginRuntimeException(
                        "it provides " + provided + " twice; give each class its own id with @Named");
            }
        }
        this.identity =
                new PluginInfo(info.id(), info.version(), info.jar(), info.description(), provides, info.problem());
        this.loader = loader;
        this.types = List.copyOf(types);
        this.reference = reference;
        this.workspace = workspace;
        this.jar = jar;
    }

    /** Why an instance was not built. {@code cause} is the plugin's own, so it must not be kept. */
    record Failure(
            Provided instance, String problem, @Nullable Throwable cause) {
        /** Whether the configuration is at fault, and not the plugin. */
        boolean isOperators() {
            return cause instanceof SetupException || cause instanceof ConfigException;
        }

        boolean isOfDeclaration() {
            return instance.kind() == Kind.TOOL || instance.kind() == Kind.COMMAND;
        }

        boolean stopsTheStart() {
            return cause instanceof ConfigException.WrongType || (isOperators() && instance.kind() == Kind.RUNTIME);
        }
    }

    /** The plugin of an extension that an embedding program made. */
    static Plugin around(Provided provided, Object given, Workspace workspace) {
        return new Plugin(
                PluginJar.describe(new Manifest(), provided.id(), Optional.empty()),
                given.getClass().getClassLoader(),
                List.of(new ExtensionType(provided, given.getClass(), given)),
                ConfigFactory.empty(),
                workspace,
                null);
    }

    /** Whether it stands for an extension that an embedding program made. */
    boolean isGiven() {
        return types.getFirst().given() != null;
    }

    PluginInfo info() {
        return problems.isEmpty() ? identity : identity.withProblem(String.join("; ", problems.values()));
    }

    Schema declareIn(Schema schema) {
        Schema extended = schema;
        for (Provided provided : identity.provides()) {
            extended = extended.with(provided.kind().group(), provided.id(), reference);
        }
        return extended;
    }

    /** Builds the wanted instances that have not been tried yet. One that fails does not stop the others. */
    List<Failure> build(Function<ExtensionType, List<ExtensionInstance>> wanted, Config config, Duration limit) {
        List<Failure> failures = new ArrayList<>();
        for (ExtensionType type : types) {
            wanted.apply(type)
                    .forEach(instance -> build(type, instance, config, limit).ifPresent(failures::add));
        }
        return failures;
    }

    /** The first instance starts the plugin, so one that nothing is configured to use is only loaded. */
    Optional<Failure> build(ExtensionType type, ExtensionInstance instance, Config config, Duration limit) {
        Provided key = instance.key();
        if (built.containsKey(key) || problems.containsKey(key)) {
            return Optional.empty();
        }
        if (jar != null) {
            jar.start();
        }
        ExtensionWrapper<Object> wrapper =
                new ExtensionWrapper<>(new ExtensionDescriptor(0, type.implementation()), factory(instance, config));
        Sandbox sandbox = sandbox(type, instance);
        try {
            Made made = TimedCall.run(
                    identity.id(),
                    loader,
                    limit,
                    () -> sandbox.call(() ->
                            make(key, Objects.requireNonNullElseGet(type.given(), wrapper::getExtension), sandbox)),
                    late -> late.extension().close(limit));
            built.put(key, made.extension());
            made.windows().forEach(windows::putIfAbsent);
            log.debug("Plugin {} provides {}", identity.id(), key);
            return Optional.empty();
        } catch (ExecutionException failure) {
            log.debug("Plugin {} could not build {}", identity.id(), key, failure.getCause());
            String problem = Failures.explain(instance, failure, config);
            problems.put(key, problem);
            return Optional.of(new Failure(key, problem, failure.getCause()));
        }
    }

    GuiceExtensionFactory factory(ExtensionInstance instance, Config config) {
        return new GuiceExtensionFactory(
                injectors.computeIfAbsent(
                        instance.stateDirectoryName(identity.id()),
                        name -> GuiceExtensionFactory.parent(() -> workspace.stateDirectory(name))),
                instance.settingsIn(config));
    }

    /** Stops and unloads once the last pin has closed, which the answer tells. */
    CompletableFuture<Void> retire() {
        if (unloaded == null) {
            unloaded = CompletableFuture.allOf(
                            open().map(BuiltExtension::retire).toArray(CompletableFuture[]::new))
                    .thenRunAsync(jar == null ? () -> {} : jar::stopAndUnload, Thread::startVirtualThread)
                    .exceptionally(failure -> {
                        log.warn("Plugin {} could not be unloaded: {}", identity.label(), failure.toString());
                        return null;
                    });
        }
        return unloaded;
    }

    /** Unloads within the limit, pinned or not. */
    CompletableFuture<Void> close(Duration limit) {
        if (jar != null) {
            jar.manager().hostIsClosing();
        }
        open().forEach(extension -> extension.close(limit));
        return retire();
    }

    /** Closes an instance that is no longer among the built ones, once nobody uses it. */
    void supersede(BuiltExtension<?> extension) {
        superseded.add(extension);
        var unused = extension.retire().thenRun(() -> superseded.remove(extension));
    }

    private Stream<BuiltExtension<?>> open() {
        return Stream.concat(built.values().stream(), superseded.stream());
    }

    /** A channel's programs are the operator's own. Whatever else starts one may do so for an agent. */
    private Sandbox sandbox(ExtensionType type, ExtensionInstance instance) {
        if (type.provided().kind() == Kind.CHANNEL) {
            return Sandbox.NONE;
        }
        return workspace.sandbox(
                instance.stateDirectoryName(identity.id()),
                Optional.ofNullable(jar).map(loaded -> loaded.wrapper().getPluginPath()));
    }

    private Made make(Provided key, Object extension, Sandbox sandbox) {
        Map<Provided, Duration> proposed = new HashMap<>();
        if (key.kind() == Kind.DEBOUNCE_DEFAULTS && extension instanceof DebounceDefaultsProvider provider) {
            provider.channelDefaults()
                    .forEach((id, window) -> proposed.put(new Provided(Kind.CHANNEL, id), checked(id, window)));
            provider.runtimeDefaults()
                    .forEach((id, window) -> proposed.put(new Provided(Kind.RUNTIME, id), checked(id, window)));
        }
        try {
            return new Made(
                    new BuiltExtension<>(key, identity.id(), loader, sandbox, extension, declaration(key, extension)),
                    proposed);
        } catch (RuntimeException unusable) {
            new BuiltExtension<>(key, identity.id(), loader, sandbox, extension, null).close(TIME_LIMIT);
            throw unusable;
        }
    }

    private static @Nullable Declaration declaration(Provided key, Object extension) {
        if (key.kind() == Kind.TOOL) {
            return Declarations.of(key.id(), (Tool) extension);
        }
        return key.kind() == Kind.COMMAND ? Declarations.of(key.id(), (Command) extension) : null;
    }

    private static Duration checked(String id, Duration window) {
        if (window.isNegative() || window.compareTo(DebounceDefaultsProvider.MAX_WINDOW) > 0) {
            throw new PluginRuntimeException("its window for " + id + " is not between 0 and "
                    + Durations.format(DebounceDefaultsProvider.MAX_WINDOW) + " (DEBOUNCE-2)");
        }
        return window;
    }

    private record Made(BuiltExtension<?> extension, Map<Provided, Duration> windows) {}
}

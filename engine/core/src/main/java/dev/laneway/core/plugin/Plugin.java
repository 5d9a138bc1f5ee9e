package dev.laneway.core.plugin;

import static java.util.Objects.requireNonNull;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigUtil;
import dev.laneway.core.api.Kind;
import dev.laneway.core.api.PluginInfo;
import dev.laneway.core.api.PluginInfo.Provided;
import dev.laneway.core.config.ReadFailure;
import dev.laneway.core.config.Schema;
import dev.laneway.core.config.Section;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.queue.DebounceDefaultsProvider;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One loaded plugin and those of its extensions that are built. Used by one thread at a time. */
final class Plugin {
    private static final Logger log = LoggerFactory.getLogger(Plugin.class);

    /** How long the host waits for a constructor, a debounce provider or a runtime's {@code close}. */
    static final Duration TIME_LIMIT = Duration.ofSeconds(15);

    private final PluginInfo identity;
    private final ClassLoader loader;
    private final List<Declaration> declarations;
    private final Config reference;
    private final Constructors constructors;
    private final Runnable unload;
    private final Map<Provided, BuiltExtension<?>> built = new LinkedHashMap<>();
    private final Map<Provided, String> problems = new LinkedHashMap<>();
    private final List<DebounceDefaults> windows = new ArrayList<>();

    /** Completed when the host closes, which does not wait for threads that a plugin has left. */
    private final CompletableFuture<Object> hostClosing = new CompletableFuture<>();

    private @Nullable CompletableFuture<Void> unloaded;

    Plugin(
            PluginInfo identity,
            ClassLoader loader,
            List<Declaration> declarations,
            Config reference,
            Workspace workspace,
            Runnable unload) {
        List<Provided> provides =
                declarations.stream().map(Declaration::provided).toList();
        for (Provided provided : provides) {
            if (Collections.frequency(provides, provided) > 1) {
                throw new IllegalPluginException(
                        "it provides " + provided + " twice; give each class its own id with @Named");
            }
        }
        this.identity = identity.providing(provides);
        this.loader = loader;
        this.declarations = List.copyOf(declarations);
        this.reference = reference;
        this.constructors = new Constructors(() -> workspace.stateDirectory(identity.id()));
        this.unload = unload;
    }

    /** Why an extension was not built. {@code cause} is the plugin's own, so it must not be kept. */
    record Failure(
            Provided extension, String problem, @Nullable Throwable cause) {
        /** Whether the configuration is at fault, and not the plugin. */
        boolean isOperators() {
            return cause instanceof SetupException || cause instanceof ConfigException;
        }

        boolean stopsTheStart() {
            return cause instanceof ConfigException.WrongType || (isOperators() && extension.kind() == Kind.RUNTIME);
        }
    }

    /** The plugin of an extension that an embedding program made. */
    static Plugin around(Provided provided, Object instance, Workspace workspace) {
        return new Plugin(
                PluginInfo.named(provided.id(), Optional.empty()),
                instance.getClass().getClassLoader(),
                List.of(new Declaration(provided, instance.getClass(), instance)),
                ConfigFactory.empty(),
                workspace,
                () -> {});
    }

    PluginInfo info() {
        return problems.isEmpty() ? identity : identity.withProblem(String.join("; ", problems.values()));
    }

    /** Whether an embedding program made its extension, so that there is nothing to list. */
    boolean isInstance() {
        return declarations.getFirst().instance() != null;
    }

    List<Declaration> declarations() {
        return declarations;
    }

    /** Why an extension that was tried is not built. */
    String problemOf(Provided extension) {
        return requireNonNull(problems.get(extension));
    }

    Map<Provided, BuiltExtension<?>> built() {
        return Collections.unmodifiableMap(built);
    }

    List<DebounceDefaults> windows() {
        return Collections.unmodifiableList(windows);
    }

    Schema declareIn(Schema schema) {
        Schema extended = schema;
        for (Declaration declaration : declarations) {
            extended = declaration.declareIn(extended, reference);
        }
        return extended;
    }

    /** Builds the wanted extensions that have not been tried yet. One that fails does not stop the others. */
    List<Failure> build(Predicate<Declaration> wanted, Config config, Duration limit) {
        List<Failure> failures = new ArrayList<>();
        for (Declaration declaration : declarations) {
            Provided provided = declaration.provided();
            if (wanted.test(declaration) && !built.containsKey(provided) && !problems.containsKey(provided)) {
                try {
                    Made made = TimedCall.run(
                            identity.id(),
                            loader,
                            limit,
                            () -> make(declaration, config),
                            late -> late.extension().close(limit));
                    built.put(provided, made.extension());
                    made.windows().ifPresent(windows::add);
                    log.debug("Plugin {} provides {}", identity.id(), provided);
                } catch (ExecutionException failure) {
                    log.debug("Plugin {} could not build {}", identity.id(), provided, failure.getCause());
                    String problem = explain(provided, failure, config);
                    problems.put(provided, problem);
                    failures.add(new Failure(provided, problem, failure.getCause()));
                }
            }
        }
        return failures;
    }

    /** Checks that every extension could be constructed, without running any. */
    void checkConstructors(Config config) {
        declarations.forEach(each -> constructors.prepare(each.type(), subtree(config, each.provided())));
    }

    /** Unloads once the last pin has closed, which the answer tells. */
    CompletableFuture<Void> retire() {
        if (unloaded == null) {
            unloaded = CompletableFuture.allOf(
                            built.values().stream().map(BuiltExtension::retire).toArray(CompletableFuture[]::new))
                    .thenCompose(closed -> hostClosing.isDone()
                            ? hostClosing
                            : CompletableFuture.anyOf(hostClosing, LingeringThreads.gone(loader)))
                    .thenRun(unload)
                    .exceptionally(failure -> {
                        log.warn("Plugin {} could not be unloaded: {}", identity.label(), failure.toString());
                        return null;
                    });
        }
        return unloaded;
    }

    /** Unloads within the limit, pinned or not. */
    CompletableFuture<Void> close(Duration limit) {
        hostClosing.complete(true);
        built.values().forEach(extension -> extension.close(limit));
        return retire();
    }

    private Made make(Declaration declaration, Config config) throws Exception {
        Provided provided = declaration.provided();
        Object instance = declaration.instance();
        if (instance == null) {
            instance = constructors
                    .prepare(declaration.type(), subtree(config, provided))
                    .call();
        }
        return new Made(
                new BuiltExtension<>(provided, identity.id(), loader, instance),
                provided.kind() == Kind.DEBOUNCE_DEFAULTS
                        ? Optional.of(DebounceDefaults.of((DebounceDefaultsProvider) instance))
                        : Optional.empty());
    }

    private static Config subtree(Config config, Provided provided) {
        return config.getConfig(ConfigUtil.joinPath(provided.kind().group(), provided.id()));
    }

    private static String explain(Provided provided, ExecutionException failure, Config config) {
        String group = provided.kind().group();
        if (failure.getCause() instanceof ConfigException misread) {
            return String.valueOf(
                    ReadFailure.explain(misread, config, group, provided.id()).getMessage());
        }
        if (failure.getCause() instanceof SetupException setup) {
            return String.valueOf(Section.root(config)
                    .section(group)
                    .invalid(provided.id(), "cannot be used: " + setup.getMessage())
                    .getMessage());
        }
        return provided + " failed to start: " + TimedCall.describe(failure);
    }

    private record Made(BuiltExtension<?> extension, Optional<DebounceDefaults> windows) {}
}

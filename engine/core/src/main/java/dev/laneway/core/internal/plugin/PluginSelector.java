package dev.laneway.core.internal.plugin;

import static java.util.Objects.requireNonNull;

import com.typesafe.config.Config;
import dev.laneway.core.api.CheckOutcome;
import dev.laneway.core.api.Kind;
import dev.laneway.core.api.PluginInfo;
import dev.laneway.core.api.PluginInfo.Provided;
import dev.laneway.sdk.SetupException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decides which plugins run, at the start and as jars change. Used by one thread at a time.
 *
 * <p>A new version is loaded, checked and built beside the one that it replaces. Only then is it published, and only
 * after that is the old one retired. So a broken version changes nothing, and no look-up falls between the two.
 */
final class PluginSelector {
    private static final Logger log = LoggerFactory.getLogger(PluginSelector.class);

    private final DeclaredKeys keys;
    private final Workspace workspace;
    private final Registry registry;
    private final Duration timeLimit;

    /** The jars of each directory. An earlier directory wins a duplicate. */
    private final Map<Path, List<Path>> jars = new LinkedHashMap<>();

    private final Set<Path> watched = new HashSet<>();
    private final List<PluginInfo> refusedInProgram = new ArrayList<>();
    private final Map<Path, PluginInfo> refusedJars = new TreeMap<>();

    /** Those of the refused jars that only wait for another to go. */
    private final Set<Path> duplicates = new HashSet<>();

    /** Out of use but still pinned. Each takes itself out, from the thread that unloads it. */
    private final Set<Plugin> retired = ConcurrentHashMap.newKeySet();

    private List<Plugin> running = new ArrayList<>();
    private Config user;
    private RequiredExtensions required;

    PluginSelector(
            DeclaredKeys keys,
            Config user,
            RequiredExtensions required,
            Workspace workspace,
            Registry registry,
            Duration timeLimit) {
        this.keys = keys;
        this.user = user;
        this.required = required;
        this.workspace = workspace;
        this.registry = registry;
        this.timeLimit = timeLimit;
    }

    /** Loads everything, checks the configuration, and builds what connects to nothing. */
    void start(Map<Provided, Object> given, @Nullable ClassLoader classPath, List<Path> directories) {
        List<Plugin> inProgram = new ArrayList<>();
        given.forEach((provided, extension) -> inProgram.add(Plugin.around(provided, extension, workspace)));
        if (classPath != null) {
            inProgram.addAll(ClassPathPlugins.find(classPath, workspace, this::refuse));
        }
        inProgram.stream()
                .filter(plugin -> !refuseIfDuplicate(plugin.info(), running))
                .forEachOrdered(running::add);
        directories.forEach(directory -> jars.put(directory, DirectoryWatcher.jarsIn(directory)));
        jars.values().forEach(found -> found.forEach(jar -> load(jar, running).ifPresent(running::add)));
        checkSectionsOf(user);
        buildRequired();
    }

    private void checkSectionsOf(Config written) {
        Set<String> excused = new HashSet<>();
        for (PluginInfo plugin : refusedJars.values()) {
            excused.add(plugin.id());
            plugin.provides().forEach(provided -> excused.add(provided.id()));
        }
        keys.schema(running, written).undeclaredSections(written, excused).forEach(warning -> log.warn("{}", warning));
    }

    void reconfigure(Config written, Reconfiguration engine) {
        checkSectionsOf(written);
        Config config = keys.apply(running, written);
        RequiredExtensions wanted = RequiredExtensions.passive(written)
                .and(engine.check(config), required.channels())
                .active();
        Catalog before = registry.catalog();
        List<Rebuild> rebuilds = running.stream().map(Rebuild::new).toList();
        try {
            rebuilds.forEach(rebuild ->
                    rebuild.stage(wanted, it -> keys.areAlike(it, before.config(), config), config, timeLimit));
        } catch (RuntimeException refused) {
            rebuilds.forEach(Rebuild::abandon);
            throw refused;
        }
        user = written;
        required = wanted;
        Catalog after = catalog(config);
        registry.publish(before.towards(after));
        try {
            engine.putInForce(before.changesTo(after));
        } finally {
            registry.publish(after);
            rebuilds.forEach(Rebuild::finish);
        }
    }

    void activate(Set<String> runtimes, boolean channels) {
        required = required.and(runtimes, channels).active();
        buildRequired();
    }

    private void buildRequired() {
        Config config = keys.apply(running, user);
        for (Plugin plugin : running) {
            for (Plugin.Failure failure : plugin.build(required::instancesOf, config, timeLimit)) {
                if (failure.stopsTheStart() || (plugin.isGiven() && failure.isOfDeclaration())) {
                    throw new SetupException(failure.problem());
                }
                log.warn("Plugin {}: {}", plugin.info().label(), failure.problem());
            }
        }
        publish(config);
    }

    List<CheckOutcome> check(CheckKind kind, Set<String> runtimes, Duration limit) {
        return new OnlineChecks(kind, keys.apply(running, user), timeLimit, limit)
                .run(running, required.and(runtimes, true));
    }

    /** Chooses afresh, now that these jars of a watched directory have changed. A new directory ranks last. */
    void refresh(Path directory, Predicate<Path> changed) {
        watched.add(directory);
        jars.put(directory, DirectoryWatcher.jarsIn(directory));
        refusedJars
                .keySet()
                .retainAll(jars.values().stream().flatMap(List::stream).toList());
        duplicates.retainAll(refusedJars.keySet());
        List<Plugin> next = new ArrayList<>(running);
        next.removeIf(plugin -> plugin.info().jar().isPresent());
        for (List<Path> found : jars.values()) {
            // Within a directory, a jar that runs keeps its place.
            found.stream()
                    .sorted(Comparator.comparing(jar -> runningFrom(jar).isEmpty()))
                    .forEachOrdered(jar -> choose(jar, changed.test(jar), next).ifPresent(next::add));
        }
        List<Plugin> previous = running;
        running = next;
        publish(keys.apply(running, user));
        previous.stream().filter(plugin -> !next.contains(plugin)).forEach(plugin -> {
            // Of one that is replaced, the log has just said that it is loaded.
            if (next.stream()
                    .noneMatch(other -> other.info().id().equals(plugin.info().id()))) {
                log.info(
                        "Plugin {} {} is no longer used",
                        plugin.info().label(),
                        plugin.info().version());
            }
            retire(plugin);
        });
    }

    void close() {
        registry.close();
        CompletableFuture.allOf(Stream.concat(running.stream(), retired.stream())
                        .map(plugin -> plugin.close(timeLimit))
                        .toArray(CompletableFuture[]::new))
                .join();
        running.clear();
        workspace.close();
    }

    /** The version of a jar that is to run beside those chosen so far: its new one, or else the one that runs now. */
    private Optional<Plugin> choose(Path jar, boolean changed, List<Plugin> chosen) {
        boolean unblocked = !changed
                && duplicates.contains(jar)
                && !refuseIfDuplicate(requireNonNull(refusedJars.get(jar)), chosen);
        return (changed || unblocked ? load(jar, chosen) : Optional.<Plugin>empty())
                .filter(candidate -> build(candidate, chosen))
                .or(() -> runningFrom(jar).filter(old -> !refuseIfDuplicate(old.info(), chosen)));
    }

    private Optional<Plugin> load(Path jar, List<Plugin> chosen) {
        duplicates.remove(jar);
        Optional<Plugin> loaded = PluginJar.load(jar, watched.contains(jar.getParent()), workspace, this::refuse);
        if (loaded.isPresent() && refuseIfDuplicate(loaded.get().info(), chosen)) {
            retire(loaded.get());
            return Optional.empty();
        }
        return loaded;
    }

    /** A new version may fail in a part, as at the start, unless that part works now. */
    private boolean build(Plugin candidate, List<Plugin> chosen) {
        PluginInfo info = candidate.info();
        try {
            Config config = keys.apply(
                    Stream.concat(chosen.stream(), Stream.of(candidate)).toList(), user);
            for (Plugin.Failure failure : candidate.build(required::instancesOf, config, timeLimit)) {
                if (registry.catalog().built().containsKey(failure.instance())) {
                    throw new SetupException(failure.problem());
                }
                log.warn("Plugin {}: {}", info.label(), failure.problem());
            }
        } catch (SetupException unusable) {
            refuse(info.withProblem(Failures.describe(unusable)));
            retire(candidate);
            return false;
        }
        refusedJars.remove(info.jar().orElseThrow());
        log.info(
                "Plugin {} {} is loaded from {}",
                info.id(),
                info.version(),
                info.jar().orElseThrow());
        return true;
    }

    private Optional<Plugin> runningFrom(Path jar) {
        return running.stream()
                .filter(plugin -> plugin.info().jar().equals(Optional.of(jar)))
                .findFirst();
    }

    private boolean refuseIfDuplicate(PluginInfo plugin, List<Plugin> chosen) {
        Optional<String> conflict = chosen.stream()
                .flatMap(other -> conflict(plugin, other.info()).stream())
                .findFirst();
        conflict.ifPresent(problem -> {
            plugin.jar().ifPresent(duplicates::add);
            refuse(plugin.withProblem("it is a duplicate: " + problem));
        });
        return conflict.isPresent();
    }

    private static Optional<String> conflict(PluginInfo plugin, PluginInfo other) {
        if (plugin.jar().isPresent() && other.jar().isPresent() && plugin.id().equals(other.id())) {
            return Optional.of("the plugin " + other.label() + " has the same id");
        }
        // Nobody looks a debounce provider up by its id, so those cannot be in each other's way.
        return other.provides().stream()
                .filter(provided -> provided.kind() != Kind.DEBOUNCE_DEFAULTS
                        && plugin.provides().contains(provided))
                .findFirst()
                .map(provided -> other.label() + " provides " + provided + " too");
    }

    private void refuse(PluginInfo plugin) {
        if (plugin.jar().isEmpty()) {
            refusedInProgram.add(plugin);
        } else if (plugin.equals(refusedJars.put(plugin.jar().get(), plugin))) {
            return;
        }
        boolean keepsRunning = plugin.jar()
                .filter(jar -> !duplicates.contains(jar))
                .flatMap(this::runningFrom)
                .isPresent();
        log.warn(
                "Plugin {} is skipped{}: {}",
                plugin.label(),
                keepsRunning ? ", and its previous version keeps running" : "",
                plugin.problem().orElse(""));
    }

    private void retire(Plugin plugin) {
        retired.add(plugin);
        var unused = plugin.retire().thenRun(() -> retired.remove(plugin));
    }

    private void publish(Config config) {
        registry.publish(catalog(config));
    }

    private Catalog catalog(Config config) {
        List<PluginInfo> refused = new ArrayList<>(refusedInProgram);
        refused.addAll(refusedJars.values());
        return Catalog.of(config, running, refused);
    }
}

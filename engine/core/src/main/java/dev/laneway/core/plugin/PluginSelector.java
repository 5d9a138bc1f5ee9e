package dev.laneway.core.plugin;

import static java.util.Objects.requireNonNull;

import com.typesafe.config.Config;
import dev.laneway.core.api.CheckOutcome;
import dev.laneway.core.api.Kind;
import dev.laneway.core.api.PluginInfo;
import dev.laneway.core.api.PluginInfo.Provided;
import dev.laneway.core.config.Schema;
import dev.laneway.sdk.SetupException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decides which plugins run, at the start and as jars change. Used by one thread at a time.
 *
 * <p>A candidate is loaded, checked and built beside the plugin that it replaces. Only then is it published, and only
 * after that is the old one retired. So a broken candidate changes nothing, and no look-up falls between the two.
 */
final class PluginSelector {
    private static final Logger log = LoggerFactory.getLogger(PluginSelector.class);

    private final Schema engineSchema;
    private final Config user;
    private final JarDirectories directories;
    private final Workspace workspace;
    private final Registry registry;
    private final Duration timeLimit;

    private final List<Plugin> running = new ArrayList<>();
    private final List<PluginInfo> refusedInProgram = new ArrayList<>();
    private final Map<Path, PluginInfo> refusedJars = new TreeMap<>();

    /** Those of the refused jars that only wait for another to go. */
    private final Set<Path> duplicates = new TreeSet<>();

    /** Out of use but still pinned. Each takes itself out, from the thread that unloads it. */
    private final Set<Plugin> retired = ConcurrentHashMap.newKeySet();

    private Set<Path> present = Set.of();
    private RequiredExtensions required;

    PluginSelector(
            Schema engineSchema,
            Config user,
            JarDirectories directories,
            Workspace workspace,
            Registry registry,
            Duration timeLimit) {
        this.engineSchema = engineSchema;
        this.user = user;
        this.directories = directories;
        this.workspace = workspace;
        this.registry = registry;
        this.timeLimit = timeLimit;
        this.required = RequiredExtensions.passive(user);
    }

    /** Loads everything, checks the configuration, and builds what connects to nothing. */
    void start(List<Plugin> inProgram, List<PluginInfo> brokenInProgram) {
        brokenInProgram.forEach(this::refuse);
        inProgram.forEach(this::add);
        for (Path jar : directories.jars()) {
            try {
                add(PluginJar.inPlace(jar, workspace));
            } catch (BrokenPluginException broken) {
                refuse(broken.info());
            }
        }
        Set<String> excused = new HashSet<>();
        for (PluginInfo plugin : refusedJars.values()) {
            excused.add(plugin.id());
            plugin.provides().forEach(provided -> excused.add(provided.id()));
        }
        schema(running).undeclaredSections(user, excused).forEach(warning -> log.warn("{}", warning));
        activate(Set.of(), false);
    }

    void activate(Set<String> runtimes, boolean channels) {
        required = required.and(runtimes, channels);
        Config config = schema(running).apply(user);
        for (Plugin plugin : running) {
            for (Plugin.Failure failure : plugin.build(required, config, timeLimit)) {
                if (failure.stopsTheStart()) {
                    throw new SetupException(failure.problem());
                }
                log.warn("Plugin {}: {}", plugin.info().label(), failure.problem());
            }
        }
        publish(config);
    }

    List<CheckOutcome> checkOnline(Set<String> runtimes, Duration limit) {
        return new OnlineChecks(schema(running).apply(user), timeLimit, limit)
                .run(running, required.and(runtimes, true));
    }

    /** Follows the watched directories, in which these jars have changed. */
    void refresh(Predicate<Path> changed) {
        present = new LinkedHashSet<>(directories.jars());
        refusedJars.keySet().retainAll(present);
        duplicates.retainAll(present);
        present.stream().filter(changed).forEach(this::consider);
        for (Path jar : List.copyOf(duplicates)) {
            if (conflict(requireNonNull(refusedJars.get(jar))).isEmpty()) {
                consider(jar);
            }
        }
        List<Plugin> removed =
                running.stream().filter(plugin -> isGone(plugin.info())).toList();
        running.removeAll(removed);
        publish(schema(running).apply(user));
        for (Plugin plugin : removed) {
            log.info("Plugin {} is removed", plugin.info().label());
            retire(plugin);
        }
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

    private void add(Plugin plugin) {
        if (refuseIfDuplicate(plugin.info())) {
            retire(plugin);
        } else {
            running.add(plugin);
        }
    }

    private void consider(Path jar) {
        duplicates.remove(jar);
        Plugin candidate;
        try {
            candidate =
                    directories.isWatched(jar) ? PluginJar.copied(jar, workspace) : PluginJar.inPlace(jar, workspace);
        } catch (BrokenPluginException broken) {
            refuse(broken.info());
            return;
        }
        if (refuseIfDuplicate(candidate.info())) {
            retire(candidate);
            return;
        }
        List<Plugin> replaced = running.stream()
                .filter(plugin -> isReplacedBy(plugin.info(), candidate.info()))
                .toList();
        Config config;
        try {
            config = prepare(candidate, replaced);
        } catch (BrokenPluginException broken) {
            refuse(broken.info());
            retire(candidate);
            return;
        }
        running.removeAll(replaced);
        running.add(candidate);
        running.sort(Comparator.comparingInt((Plugin plugin) -> directories.rank(plugin.info()))
                .thenComparing(plugin -> plugin.info().jar().map(Path::toString).orElse("")));
        refusedJars.remove(jar);
        log.info(
                "Plugin {} {} is loaded from {}",
                candidate.info().id(),
                candidate.info().version(),
                jar);
        replaced.stream()
                .map(Plugin::info)
                .filter(old -> !old.jar().equals(Optional.of(jar)) && !isGone(old))
                .forEach(this::refuseIfDuplicate);
        publish(config);
        replaced.forEach(this::retire);
    }

    /** Builds the candidate. It may fail in a part, as at the start, unless that part works in what it replaces. */
    private Config prepare(Plugin candidate, List<Plugin> replaced) throws BrokenPluginException {
        List<Plugin> next = new ArrayList<>(running);
        next.removeAll(replaced);
        next.add(candidate);
        Config config;
        try {
            config = schema(next).apply(user);
        } catch (SetupException misconfigured) {
            throw new BrokenPluginException(candidate.info(), Failures.describe(misconfigured));
        }
        for (Plugin.Failure failure : candidate.build(required, config, timeLimit)) {
            if (replaced.stream().anyMatch(old -> old.built().containsKey(failure.extension()))) {
                throw new BrokenPluginException(candidate.info(), failure.problem());
            }
            log.warn("Plugin {}: {}", candidate.info().label(), failure.problem());
        }
        return config;
    }

    private boolean refuseIfDuplicate(PluginInfo plugin) {
        Optional<String> conflict = conflict(plugin);
        conflict.ifPresent(problem -> {
            refuse(plugin.withProblem(problem));
            plugin.jar().ifPresent(duplicates::add);
        });
        return conflict.isPresent();
    }

    private Optional<String> conflict(PluginInfo candidate) {
        for (Plugin plugin : running) {
            PluginInfo other = plugin.info();
            if (isReplacedBy(other, candidate)) {
                continue;
            }
            if (haveOneId(other, candidate)) {
                return Optional.of("it is a duplicate: the plugin " + other.label() + " has the same id");
            }
            Optional<Provided> contested = contested(other, candidate);
            if (contested.isPresent()) {
                return Optional.of("it is a duplicate: " + other.label() + " provides " + contested.get() + " too");
            }
        }
        return Optional.empty();
    }

    private boolean isReplacedBy(PluginInfo old, PluginInfo candidate) {
        if (old.jar().isEmpty()) {
            return false;
        }
        if (isGone(old)) {
            return haveOneId(old, candidate) || contested(old, candidate).isPresent();
        }
        return old.jar().equals(candidate.jar())
                || (haveOneId(old, candidate) && directories.rank(candidate) < directories.rank(old));
    }

    private boolean isGone(PluginInfo plugin) {
        return plugin.jar()
                .filter(jar -> directories.isWatched(jar) && !present.contains(jar))
                .isPresent();
    }

    private static boolean haveOneId(PluginInfo one, PluginInfo other) {
        return one.jar().isPresent() && other.jar().isPresent() && one.id().equals(other.id());
    }

    /** Nobody looks a debounce provider up by its id, so those cannot be in each other's way. */
    private static Optional<Provided> contested(PluginInfo one, PluginInfo other) {
        return one.provides().stream()
                .filter(provided -> provided.kind() != Kind.DEBOUNCE_DEFAULTS
                        && other.provides().contains(provided))
                .findFirst();
    }

    private void refuse(PluginInfo plugin) {
        if (plugin.jar().isEmpty()) {
            refusedInProgram.add(plugin);
        } else if (plugin.equals(refusedJars.put(plugin.jar().get(), plugin))) {
            return;
        }
        boolean keepsRunning = plugin.jar().isPresent()
                && running.stream().anyMatch(old -> old.info().jar().equals(plugin.jar()));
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

    private Schema schema(List<Plugin> plugins) {
        Schema schema = engineSchema;
        for (Plugin plugin : plugins) {
            schema = plugin.declareIn(schema);
        }
        return schema;
    }

    private void publish(Config config) {
        List<PluginInfo> refused = new ArrayList<>(refusedInProgram);
        refused.addAll(refusedJars.values());
        registry.publish(Catalog.of(config, running, refused));
    }
}

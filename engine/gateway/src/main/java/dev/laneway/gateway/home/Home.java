package dev.laneway.gateway.home;

import com.google.common.util.concurrent.Uninterruptibles;
import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.laneway.core.Laneway;
import dev.laneway.core.LanewayBuilder;
import dev.laneway.core.Setup;
import dev.laneway.core.config.ConfigFile;
import dev.laneway.core.config.PartialConfig;
import dev.laneway.core.config.Secrets;
import dev.laneway.core.store.SessionRecord;
import dev.laneway.core.store.Store;
import dev.laneway.gateway.console.Logging;
import dev.laneway.sdk.SetupException;
import dev.laneway.store.SqliteStore;
import dev.laneway.store.StoreCheck;
import dev.laneway.store.StoreInUseException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The directory of one gateway's configuration and state. Nothing is written to it until a store is opened. */
public final class Home {
    /** The channel of the terminal's and the gateway's clients. */
    public static final String LOCAL_CHANNEL = "webchat";

    /** For an engine that a script waits for: a turn fails when its provider is out of service, and does not wait. */
    public static final Config FAIL_AT_ONCE = ConfigFactory.parseMap(Map.of("agents.defaults.retryForSeconds", 0));

    private static final Set<PosixFilePermission> OWNER_ALONE =
            Set.copyOf(PosixFilePermissions.fromString("rwx------"));
    private static final Pattern OWN_ENTRY = Pattern.compile("laneway\\..*|plugins|data");

    /** A command such as status holds the store for a moment, which must not fail a gateway's start. */
    private static final int STORE_ATTEMPTS = 40;

    private static final Duration STORE_RETRY = Duration.ofMillis(50);

    private final Path directory;
    private final @Nullable Path namedConfigFile;

    /** @param configFile read in place of the directory's own */
    public Home(Path directory, @Nullable Path configFile) {
        this.directory = directory.toAbsolutePath().normalize();
        this.namedConfigFile = configFile;
    }

    /** {@code $LANEWAY_HOME}, or else {@code ~/.laneway}. */
    static Home locate(Map<String, String> environment, @Nullable Path configFile) {
        String user = environment.getOrDefault("HOME", "");
        if (user.isBlank()) {
            user = System.getProperty("user.home");
        }
        String named = environment.getOrDefault("LANEWAY_HOME", "");
        if (named.isBlank()) {
            named = "~/.laneway";
        }
        // No shell expands the tilde in a unit file or between quotes.
        return new Home(named.startsWith("~/") ? Path.of(user, named.substring(2)) : Path.of(named), configFile);
    }

    /** The directory, which this makes, for its owner alone, if there is none. */
    public Path directory() {
        return made(directory);
    }

    /** Where the directory is or would be. */
    public Path location() {
        return directory;
    }

    public Optional<Path> configFile() {
        return Optional.ofNullable(namedConfigFile).or(() -> ConfigFile.find(directory));
    }

    /** The configuration as written, with no defaults. */
    public Config config() {
        return configFile().map(file -> ConfigFile.read(file, System.getenv())).orElseGet(ConfigFactory::empty);
    }

    /** As {@link #config()}, for looking at a home whose secrets this process may lack. */
    public PartialConfig partialConfig() {
        return configFile()
                .map(file -> ConfigFile.readPartly(file, System.getenv()))
                .orElseGet(() -> new PartialConfig(ConfigFactory.empty(), List.of()));
    }

    /** The plugins and the checked settings. An unset variable or a missing file is an error only in a key that is needed. */
    public Setup inspect(Predicate<String> neededKeys) {
        PartialConfig partial = partialConfig();
        for (PartialConfig.Gap gap : partial.gaps()) {
            if (!gap.isLack() || neededKeys.test(gap.key())) {
                throw new SetupException(gap.fault());
            }
        }
        partial.gaps().forEach(gap -> LoggerFactory.getLogger(Home.class).warn("{} Going on without it.", gap.fault()));
        return inspect(partial);
    }

    public Setup inspect(PartialConfig partial) {
        return withBundledPlugins(partial.config())
                .pluginDirectory(pluginDirectory())
                .inspect();
    }

    /** As {@link #inspect}, but what its plugins write is temporary, so that it cannot disturb a running gateway. */
    public Setup inspectApart(Config written) {
        return withoutData(written).pluginDirectory(pluginDirectory()).inspect();
    }

    public Path storeFile() {
        return directory.resolve("laneway.db");
    }

    /** The database that the configuration names in the place of {@link #storeFile()}. */
    public Optional<HomeDatabase> database() {
        return StoreOption.in(partialConfig()).map(settings -> new HomeDatabase(this, settings));
    }

    public Path pluginDirectory() {
        return directory.resolve("plugins");
    }

    /** An engine on this home's configuration, plugins and store. */
    public LanewayBuilder engine() {
        return engine(ConfigFactory.empty());
    }

    /** As {@link #engine()}, with settings that outrank the file's. */
    public LanewayBuilder engine(Config onTop) {
        return withBundledPlugins(onTop.isEmpty() ? config() : onTop.withFallback(config()))
                .pluginDirectory(pluginDirectory())
                .store(this::openStore);
    }

    /** As {@link #engine()}, with an empty store that leaves the home as it is. */
    public LanewayBuilder engineInMemory() {
        return withBundledPlugins(config()).pluginDirectory(pluginDirectory());
    }

    /** As {@link #engine()}, and follows the plugin directory while it runs. A reload reads the file again. */
    public LanewayBuilder watchingEngine() {
        return withBundledPlugins(ConfigFactory.empty())
                .configSource(this::config)
                .watchedPluginDirectory(pluginDirectory())
                .store(this::openStore);
    }

    /** Reads a session's record without taking the store, so also while a gateway runs. */
    public Optional<SessionRecord> peekSession(String key) {
        Optional<HomeDatabase> database = database();
        if (database.isPresent()) {
            return database.get().peekSession(key);
        }
        if (!Files.exists(storeFile())) {
            return Optional.empty();
        }
        keepSqliteLibrary();
        return SqliteStore.peekSession(storeFile(), key);
    }

    /** Looks for damage, also while a gateway runs. Returns whether the store was small enough to read whole. */
    public boolean checkStore() {
        keepSqliteLibrary();
        return StoreCheck.quick(storeFile());
    }

    /** Reads every page of the store, however long that takes. */
    public void checkWholeStore(Consumer<String> progress) {
        keepSqliteLibrary();
        StoreCheck.full(storeFile(), progress);
    }

    /** Takes the store, and makes it and the rest of the home if need be. */
    public Store openStore() {
        Optional<HomeDatabase> database = database();
        if (database.isPresent()) {
            return database.get().open();
        }
        prepare();
        keepSqliteLibrary();
        for (int attempt = 1; ; attempt++) {
            try {
                return SqliteStore.open(storeFile());
            } catch (StoreInUseException taken) {
                if (attempt == STORE_ATTEMPTS) {
                    throw taken;
                }
                Uninterruptibles.sleepUninterruptibly(STORE_RETRY);
            }
        }
    }

    void prepare() {
        made(directory);
        if (!Files.exists(storeFile())) {
            adopt();
        }
        made(pluginDirectory());
    }

    boolean ownStoreHasContent() {
        if (!Files.exists(storeFile())) {
            return false;
        }
        keepSqliteLibrary();
        return StoreCheck.hasContent(storeFile());
    }

    /** Closes a directory that somebody made by hand for the configuration. One that serves anything else is left. */
    private void adopt() {
        try (Stream<Path> entries = Files.list(directory)) {
            if (entries.allMatch(entry -> OWN_ENTRY
                            .matcher(directory.relativize(entry).toString())
                            .matches())
                    && !Files.getPosixFilePermissions(directory).contains(PosixFilePermission.OTHERS_WRITE)) {
                Files.setPosixFilePermissions(directory, OWNER_ALONE);
            }
        } catch (IOException e) {
            LoggerFactory.getLogger(Home.class).warn("Cannot close {} to other users: {}", directory, e.toString());
        }
    }

    void keepSqliteLibrary() {
        SqliteLibrary.keepIn(Installation.cache().orElse(directory));
    }

    private LanewayBuilder withBundledPlugins(Config config) {
        return withoutData(config).pluginDataDirectory(directory.resolve("data"));
    }

    private LanewayBuilder withoutData(Config config) {
        Secrets secrets = Logging.secrets();
        secrets.addAllIn(System.getenv());
        AdminToken.keptIn(directory).ifPresent(secrets::add);
        LanewayBuilder builder = Laneway.builder()
                .secrets(secrets)
                .config(config)
                .localChannel(LOCAL_CHANNEL)
                .defaultRuntimes("llm", "demo");
        Installation.bundledPlugins().ifPresent(builder::pluginDirectory);
        Installation.code().forEach(builder::protectFromAgents);
        // Each of these may be a link to somewhere else.
        Stream.of(directory, storeFile(), pluginDirectory(), AdminToken.fileIn(directory))
                .forEach(builder::hideFromAgents);
        return builder;
    }

    private static Path made(Path directory) {
        if (Files.isDirectory(directory)) {
            return directory;
        }
        try {
            return Files.createDirectories(directory, PosixFilePermissions.asFileAttribute(OWNER_ALONE));
        } catch (FileAlreadyExistsException e) {
            throw new SetupException(e.getFile() + " is not a directory. Move it away, or set LANEWAY_HOME.", e);
        } catch (AccessDeniedException e) {
            throw new SetupException("No permission to make " + directory + ". Set LANEWAY_HOME to another place.", e);
        } catch (IOException e) {
            throw new SetupException("Cannot make the directory " + e.getMessage(), e);
        }
    }
}

package dev.laneway.gateway.home;

import dev.laneway.core.store.SessionRecord;
import dev.laneway.core.store.Store;
import dev.laneway.postgres.PostgresSettings;
import dev.laneway.postgres.PostgresStore;
import dev.laneway.postgres.StoreCopy;
import dev.laneway.sdk.SetupException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** The PostgreSQL database that a home's configuration names, and how it stands to the home's own SQLite store. */
public final class HomeDatabase {
    private final Home home;
    private final PostgresSettings settings;

    HomeDatabase(Home home, PostgresSettings settings) {
        this.home = home;
        this.settings = settings;
    }

    /** Takes it for this process alone. */
    Store open() {
        return open(PostgresStore::open);
    }

    /** Opens it in this way, and makes the rest of the home if need be. */
    public PostgresStore open(Function<PostgresSettings, PostgresStore> opener) {
        home.prepare();
        PostgresStore store = opener.apply(settings);
        try {
            List<String> warnings = new ArrayList<>(store.warnings());
            warnings.addAll(notes(store.isEmpty()));
            warnings.forEach(LoggerFactory.getLogger(HomeDatabase.class)::warn);
            return store;
        } catch (RuntimeException e) {
            store.close();
            throw e;
        }
    }

    Optional<SessionRecord> peekSession(String key) {
        return PostgresStore.peek(settings).flatMap(opened -> {
            try (PostgresStore store = opened) {
                return store.session(key);
            }
        });
    }

    /** Connects without taking or changing anything, so also while gateways run. */
    public Health check() {
        Optional<PostgresStore> opened = PostgresStore.peek(settings);
        if (opened.isEmpty()) {
            return new Health(summary("answers. The first start will make its tables.", true), List.of());
        }
        try (PostgresStore store = opened.get()) {
            return new Health(
                    summary("answers, and has a store that this Laneway reads.", store.isEmpty()), store.warnings());
        }
    }

    /** Copies the home's own store into it, and returns how many rows of each kind that were. */
    public SequencedMap<String, Long> copyOwnStore(Consumer<String> progress) {
        if (!Files.exists(home.storeFile())) {
            throw new SetupException("There is no store at " + home.storeFile() + ", so there is nothing to copy.");
        }
        home.keepSqliteLibrary();
        return StoreCopy.run(home.storeFile(), settings, progress);
    }

    @Override
    public String toString() {
        return settings.toString();
    }

    private String summary(String state, boolean isDatabaseEmpty) {
        return ("The database " + settings + " " + state + " " + String.join(" ", notes(isDatabaseEmpty))).strip();
    }

    /** What the operator should know, though it need not be a fault. */
    private List<String> notes(boolean isDatabaseEmpty) {
        return Stream.concat(settings.exposure().stream(), aboutOwnStore(isDatabaseEmpty).stream())
                .toList();
    }

    /** Refuses to begin afresh beside waiting messages and a history that the operator most likely means to keep. */
    private Optional<String> aboutOwnStore(boolean isDatabaseEmpty) {
        if (!home.ownStoreHasContent()) {
            return Optional.empty();
        }
        if (isDatabaseEmpty) {
            throw new SetupException("The database " + settings + " is empty, but " + home.storeFile()
                    + " holds this home's sessions. Run `laneway store copy` to take them along,"
                    + " or move that file away to start afresh.");
        }
        return Optional.of(home.storeFile() + " is not used while store.url is set."
                + " Move it away once you no longer need what it holds.");
    }

    /**
     * What a check found.
     *
     * @param risks a sentence for each setting of the server that should be changed
     */
    public record Health(String summary, List<String> risks) {}
}

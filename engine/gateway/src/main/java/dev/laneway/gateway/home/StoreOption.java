package dev.laneway.gateway.home;

import com.typesafe.config.Config;
import dev.laneway.core.config.PartialConfig;
import dev.laneway.core.config.Section;
import dev.laneway.gateway.console.Logging;
import dev.laneway.postgres.PostgresSettings;
import dev.laneway.sdk.SetupException;
import java.util.Optional;

/** The {@code store} section of the configuration. Without it, no class of PostgreSQL's is loaded. */
public final class StoreOption {
    public static final String KEY = "store";

    private StoreOption() {}

    /** Empty if the store is the home's own file. */
    public static Optional<PostgresSettings> in(Config config) {
        Section store = Section.root(config).section(KEY);
        if (store.keys().isEmpty()) {
            return Optional.empty();
        }
        String url = store.text("url")
                .orElseThrow(
                        () -> store.invalid("url", "is missing. Write it as jdbc:postgresql://host:5432/laneway."));
        String user = store.text("user").orElse(null);
        String password = store.text("password").orElse(null);
        try {
            PostgresSettings settings = new PostgresSettings(url, user, password);
            Optional.ofNullable(settings.password()).ifPresent(Logging.secrets()::add);
            return Optional.of(settings);
        } catch (SetupException wrong) {
            throw store.invalid("url", String.valueOf(wrong.getMessage()).replaceFirst("^store.url ", ""));
        }
    }

    /** A value that cannot be read is an error, since going on without it would open another store. */
    static Optional<PostgresSettings> in(PartialConfig written) {
        for (PartialConfig.Gap gap : written.gaps()) {
            if (gap.key().equals(KEY) || gap.key().startsWith(KEY + ".")) {
                throw new SetupException(gap.fault());
            }
        }
        return in(written.config());
    }
}

package dev.laneway.gateway.home;

import com.typesafe.config.Config;
import dev.laneway.core.config.Section;
import java.util.Optional;
import java.util.OptionalInt;

/** The {@code cluster} section of the configuration. */
public record ClusterSettings(String host, int port, OptionalInt shards) {
    public static final String KEY = "cluster";

    private static final int DEFAULT_PORT = 17_355;
    private static final int MAX_PORT = 65_535;
    private static final int MAX_SHARDS = 256;

    /** Empty if the section is absent or sets nothing. */
    public static Optional<ClusterSettings> from(Config config) {
        Section root = Section.root(config);
        Section cluster = root.section(KEY);
        if (cluster.keys().isEmpty()) {
            return Optional.empty();
        }
        if (!root.section(StoreOption.KEY).has("url")) {
            throw root.invalid(KEY, "needs store.url, since the nodes find each other through a PostgreSQL database.");
        }
        String host = cluster.text("host")
                .map(text -> text.strip().replaceAll("^\\[|]$", ""))
                .filter(text -> !text.isEmpty())
                .orElseThrow(
                        () -> root.invalid(KEY, "needs a host: the address at which other nodes reach this machine."));
        if (host.matches("[^:]*:\\d+|.*/.*")) {
            throw cluster.invalid(
                    "host", "must be an address or a name alone, such as 10.0.0.5. The port goes in cluster.port.");
        }
        return Optional.of(new ClusterSettings(
                host,
                (int) cluster.integer("port", 0, MAX_PORT).orElse(DEFAULT_PORT),
                cluster.integer("shards", 1, MAX_SHARDS).stream()
                        .mapToInt(Math::toIntExact)
                        .findAny()));
    }
}

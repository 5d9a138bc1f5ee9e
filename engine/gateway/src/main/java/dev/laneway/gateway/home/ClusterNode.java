package dev.laneway.gateway.home;

import com.typesafe.config.Config;
import dev.laneway.core.Laneway;
import dev.laneway.core.api.Reloads;
import dev.laneway.core.config.Section;
import dev.laneway.core.store.StoreException;
import dev.laneway.gateway.console.Logging;
import dev.laneway.postgres.Membership;
import dev.laneway.postgres.PostgresStore;
import dev.laneway.sdk.SetupException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A gateway as one node of several. An admin may reach any of them, so unless the configuration has an admin's token they
 * keep one in the database, and each home's file is a copy of it.
 */
public final class ClusterNode implements Reloads.Follower {
    private static final Logger LOG = LoggerFactory.getLogger(ClusterNode.class);
    private static final String TOKEN = "admin-token";

    private final Membership table;
    private final Path home;

    private ClusterNode(Membership table, Path home) {
        this.table = table;
        this.home = home;
    }

    /** Opens the engine on the store that the nodes share. It joins them when it starts. */
    public static Laneway open(Home home, ClusterSettings settings) {
        AtomicReference<ClusterNode> node = new AtomicReference<>();
        Laneway laneway = home.watchingEngine()
                .store(() -> home.database().orElseThrow().open(PostgresStore::openShared))
                .cluster(store -> {
                    Membership table = ((PostgresStore) store).membership();
                    node.set(new ClusterNode(table, home.directory()));
                    node.get().shareToken(home.config(), false);
                    return ClusterModule.open(table, settings);
                })
                .open();
        laneway.reloads().follow(node.get());
        return laneway;
    }

    /** It comes before the gateway's part of a reload, which reads the file. */
    @Override
    public Runnable prepare(Config config) {
        try {
            shareToken(config, AdminToken.keptIn(home).isEmpty());
        } catch (StoreException e) {
            throw new SetupException("Cannot read the admin's token from the database. " + e.getMessage(), e);
        }
        return () -> {};
    }

    /** Those of the cluster are among the file's own checks, since adding the section needs a restart too. */
    @Override
    public List<String> keysOfTheStart() {
        return List.of();
    }

    /** @param renew as when the operator has deleted the file of a running gateway */
    private void shareToken(Config config, boolean renew) {
        if (Section.root(config).section("gateway").section("auth").has("token")) {
            return;
        }
        Optional<String> own = AdminToken.keptIn(home);
        if (renew) {
            table.share(TOKEN, AdminToken.fresh());
            LOG.info("The cluster has a new admin's token. Each other node takes it at its next reload.");
        }
        String shared = table.shareIfAbsent(TOKEN, own.orElseGet(AdminToken::fresh));
        Logging.secrets().add(shared);
        if (!own.equals(Optional.of(shared))) {
            own.ifPresent(former -> LOG.info("{} now holds the cluster's token.", AdminToken.fileIn(home)));
            AdminToken.keep(home, shared);
        }
    }
}

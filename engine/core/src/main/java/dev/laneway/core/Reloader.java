package dev.laneway.core;

import com.typesafe.config.Config;
import dev.laneway.core.api.Reloads;
import dev.laneway.core.internal.config.ChangedKeys;
import dev.laneway.sdk.SetupException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.Lock;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Knows which configuration is in force, and takes the engine to another, one {@link Reload} at a time. */
final class Reloader implements Reloads {
    private static final Logger LOG = LoggerFactory.getLogger(Reloader.class);
    private static final List<String> KEYS_OF_THE_START =
            List.of("diagnostics", "agents.defaults.sandbox", "agents.defaults.hidden", "agents.defaults.writable");

    private final Node node;
    private final Setup setup;
    private final LanewayBuilder options;
    private final Lock lifecycle;
    private final BooleanSupplier isRunning;
    private final Supplier<Config> source;
    private final Config atStart;
    private final List<Follower> followers = new CopyOnWriteArrayList<>();
    private volatile Config inForce;

    /** @param lifecycle held for a start and a stop too, so that neither meets half of a reload */
    Reloader(Node node, Setup setup, LanewayBuilder options, Lock lifecycle, BooleanSupplier isRunning) {
        this.node = node;
        this.setup = setup;
        this.options = options;
        this.lifecycle = lifecycle;
        this.isRunning = isRunning;
        atStart = options.config;
        inForce = atStart;
        Supplier<Config> given = options.configSource;
        source = given == null ? () -> inForce : () -> unlessGone(given.get());
    }

    @Override
    public Report apply() {
        return apply(source);
    }

    @Override
    public Report apply(Config written) {
        return apply(() -> written);
    }

    /** The source is read under the lock, or the slower of two reloads could put an older file back. */
    private Report apply(Supplier<Config> from) {
        lifecycle.lock();
        try {
            if (!isRunning.getAsBoolean()) {
                throw new SetupException("Only a running engine can reload its configuration.");
            }
            Report report = perform(from);
            Difference keys = report.keys();
            LOG.info(
                    "The configuration is reloaded. Keys: {}. Agents: {}. Accounts: {}.",
                    keys.reloadable().size(),
                    report.agents(),
                    report.accounts());
            if (!keys.needRestart().isEmpty()) {
                LOG.warn("Not in force until a restart: {}", String.join(", ", keys.needRestart()));
            }
            return report;
        } finally {
            lifecycle.unlock();
        }
    }

    private Report perform(Supplier<Config> from) {
        try {
            Config written = from.get();
            Report report = new Reload(node, setup, RuntimeChoice.expand(written, options), followers)
                    .perform(differenceTo(written));
            inForce = written;
            node.nodes.compare();
            return report;
        } catch (SetupException refusal) {
            SetupException explained = refusal;
            for (Follower follower : followers) {
                explained = follower.explain(explained);
            }
            throw explained;
        }
    }

    @Override
    public Difference difference() {
        return differenceTo(source.get());
    }

    @Override
    public void follow(Follower follower) {
        followers.add(follower);
    }

    /** A file that is missing or half saved reads as no keys at all, which would shut everybody out and cancel their work. */
    private Config unlessGone(Config written) {
        if (written.root().isEmpty() && !inForce.root().isEmpty()) {
            throw new SetupException(
                    "The configuration file is missing or empty. To run with no configuration, restart Laneway.");
        }
        return written;
    }

    private Difference differenceTo(Config written) {
        return new Difference(
                ChangedKeys.between(inForce, written).stream()
                        .filter(key -> !needsRestart(key))
                        .toList(),
                ChangedKeys.between(atStart, written).stream()
                        .filter(this::needsRestart)
                        .toList());
    }

    private boolean needsRestart(String key) {
        return Stream.concat(KEYS_OF_THE_START.stream(), followers.stream().flatMap(it -> it.keysOfTheStart().stream()))
                .anyMatch(path -> key.equals(path) || key.startsWith(path + "."));
    }
}

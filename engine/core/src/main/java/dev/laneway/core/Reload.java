package dev.laneway.core;

import static java.util.Objects.requireNonNull;

import com.typesafe.config.Config;
import dev.laneway.core.api.Kind;
import dev.laneway.core.api.PluginInfo.Provided;
import dev.laneway.core.api.Reloads;
import dev.laneway.core.api.Reloads.Change;
import dev.laneway.core.internal.config.InstanceIds;
import dev.laneway.core.internal.plugin.Reconfiguration;
import dev.laneway.core.message.SessionKey;
import dev.laneway.sdk.SetupException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One reload. All that can refuse the new configuration comes before the first thing that changes. */
final class Reload implements Reconfiguration {
    private static final Duration WAIT_FOR_CHANNELS = Duration.ofSeconds(20);

    private final Node node;
    private final Setup setup;
    private final Config written;
    private final List<Reloads.Follower> followers;
    private final Map<String, Change> agents = new TreeMap<>();
    private final Map<String, Change> accounts = new TreeMap<>();
    private Setup.@Nullable Checked checked;
    private List<Runnable> followersSteps = List.of();

    /** @param written with a section for each account and agent */
    Reload(Node node, Setup setup, Config written, List<Reloads.Follower> followers) {
        this.node = node;
        this.setup = setup;
        this.written = written;
        this.followers = followers;
    }

    /** @throws SetupException if nothing was changed */
    Reloads.Report perform(Reloads.Difference keys) {
        // First, since a plugin that refuses its new settings may quote them.
        setup.secrets().addAllIn(written);
        setup.host().reconfigure(written, this);
        int cancelled = node.revocations.enforce();
        Node.waitFor(node.channels.settled(accounts.keySet()), WAIT_FOR_CHANNELS);
        return new Reloads.Report(keys, agents, accounts, cancelled);
    }

    @Override
    public Set<String> check(Config config) {
        Setup.Checked next = setup.check(written, config);
        checked = next;
        followersSteps = followers.stream().map(it -> it.prepare(config)).toList();
        return next.runtimesInUse();
    }

    @Override
    public void putInForce(Changes changes) {
        changes.removed().forEach(instance -> note(instance, Change.REMOVED));
        // What a stopping channel still hands over is judged by the rules under which its platform delivered it.
        Node.waitFor(node.channels.settled(accounts.keySet()), WAIT_FOR_CHANNELS);
        changes.added().forEach(instance -> note(instance, Change.STARTED));
        changes.replaced().forEach(instance -> note(instance, Change.RESTARTED));

        EngineSettings before = setup.settings();
        Setup.Checked next = requireNonNull(checked);
        setup.putInForce(next);
        followersSteps.forEach(Runnable::run);
        node.follow(before, next.settings());
        // The main agent has an instance for each runtime that it uses, and is there whichever of them comes or goes.
        agents.computeIfPresent(SessionKey.MAIN_AGENT, (agent, change) -> Change.RESTARTED);
        changes.replaced().stream()
                .filter(instance -> instance.kind() == Kind.RUNTIME)
                .forEach(instance -> node.outages.end(instance.id()));
    }

    private void note(Provided instance, Change change) {
        if (instance.kind() == Kind.CHANNEL) {
            accounts.put(instance.id(), change);
        } else if (instance.kind() == Kind.RUNTIME) {
            // An agent that goes over to another runtime loses one instance and gains another.
            agents.merge(
                    InstanceIds.nameOf(instance.id()).orElse(SessionKey.MAIN_AGENT),
                    change,
                    (one, other) -> Change.RESTARTED);
        }
    }
}

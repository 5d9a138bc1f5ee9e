package dev.laneway.core;

import com.google.inject.Module;
import com.typesafe.config.Config;
import dev.laneway.core.api.CheckOutcome;
import dev.laneway.core.api.PluginInfo;
import dev.laneway.core.config.Secrets;
import dev.laneway.core.config.Section;
import dev.laneway.core.internal.admission.DropStrategies;
import dev.laneway.core.internal.config.Durations;
import dev.laneway.core.internal.config.InstanceIds;
import dev.laneway.core.internal.config.Nearest;
import dev.laneway.core.internal.extension.FilterOrder;
import dev.laneway.core.internal.plugin.CheckKind;
import dev.laneway.core.internal.plugin.Extensions;
import dev.laneway.core.internal.plugin.Injectors;
import dev.laneway.core.internal.plugin.PluginHost;
import dev.laneway.core.internal.precedence.PrecedenceChain;
import dev.laneway.core.internal.queue.BuiltInDropStrategy;
import dev.laneway.core.internal.remote.Profile;
import dev.laneway.core.internal.run.Runtimes;
import dev.laneway.core.internal.sandbox.SandboxSettings;
import dev.laneway.core.internal.session.SessionSettings;
import dev.laneway.core.message.QueueOverride;
import dev.laneway.core.message.SessionKey;
import dev.laneway.core.precedence.QueueSettings;
import dev.laneway.core.precedence.Resolved;
import dev.laneway.sdk.SetupException;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The plugins and the checked configuration, before any store is opened or any connection made. It takes no lock and
 * writes nothing, so it can be had while another process runs the engine.
 */
public final class Setup implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Setup.class);

    private final LanewayBuilder options;
    private final PluginHost plugins;
    private final Runtimes runtimes;
    private final Module module;
    private volatile Checked inForce;

    /** @param written with a section for each account and agent */
    Setup(LanewayBuilder options, Config written, PluginHost plugins) {
        this.options = options;
        this.plugins = plugins;
        inForce = check(written, plugins.config(), Set.of());
        plugins.sandboxes().follow(() -> inForce.sandbox);
        runtimes = new Runtimes(plugins, () -> settings().runtimes());
        module = binder -> {
            binder.install(EngineSettings.bindings(this::settings));
            binder.bind(Extensions.class).toInstance(plugins);
            binder.bind(Secrets.class).toInstance(options.secrets);
            binder.bind(Runtimes.class).toInstance(runtimes);
        };
    }

    /** Reads all that the engine takes from a configuration, and changes nothing. */
    Checked check(Config written, Config withDefaults) {
        Checked next =
                check(written, withDefaults, settings().runtimes().agents().known());
        if (inForce.sandbox.others().isEmpty()) {
            // Programs that began unconfined, for admins, may still be running.
            plugins.sandboxes().require(next.sandbox, Optional.empty());
        }
        return next;
    }

    private Checked check(Config written, Config withDefaults, Set<String> formerAgents) {
        Section root = Section.root(withDefaults);
        RuntimeChoice choice = new RuntimeChoice(written, root, plugins, options);
        checkDropStrategy(queue(written));
        FilterOrder.from(root).check(root, plugins.filterIds());
        Set<String> accounts = deliverableChannels(written);
        Runtimes.Choice chosen = choice.with(root, accounts, formerAgents);
        return new Checked(
                written,
                choice.inUse(),
                accounts,
                EngineSettings.read(written, root, chosen, accounts),
                SandboxSettings.from(written, root, options.foregroundOnly ? Set.of() : accounts));
    }

    EngineSettings settings() {
        return inForce.settings;
    }

    void putInForce(Checked checked) {
        inForce = checked;
        noteUnmatchedTools();
    }

    /**
     * The configuration, with the defaults filled in. A named account has a whole section under {@code channels}, as
     * {@code channel/account}, and a named agent has one under {@code runtimes}, as {@code runtime@agent}.
     */
    public Config config() {
        return plugins.config();
    }

    /** What the engine masks. */
    public Secrets secrets() {
        return options.secrets;
    }

    /** Every plugin that was found, the broken ones too. */
    public List<PluginInfo> plugins() {
        return plugins.plugins();
    }

    /** The ids of the drop strategies that every engine has. */
    public static List<String> builtInDropStrategies() {
        return Stream.of(BuiltInDropStrategy.values())
                .map(BuiltInDropStrategy::id)
                .toList();
    }

    /** The id of each agent's runtime, by agent, with {@code main} first. */
    public Map<String, String> agents() {
        Runtimes.Choice choice = settings().runtimes();
        Map<String, String> agents = new LinkedHashMap<>(Map.of(SessionKey.MAIN_AGENT, choice.defaultId()));
        choice.agents().instances().forEach((agent, instance) -> agents.put(agent, InstanceIds.typeOf(instance)));
        return agents;
    }

    public boolean hasAgent(String id) {
        return id.equals(SessionKey.MAIN_AGENT)
                || settings().runtimes().agents().instances().containsKey(id);
    }

    /** The {@linkplain dev.laneway.core.message.AccountId#id() ids} of all channels' accounts, in alphabetical order. */
    public Set<String> accounts() {
        return inForce.accounts;
    }

    /**
     * The agent that a message on this channel or account goes to, and the binding that says so.
     *
     * @param peerIds the ids of the group, or else of the sender; with none, the bindings of peers are left out
     */
    public Resolved<String> agentFor(String channel, boolean group, List<String> peerIds) {
        return runtimes.bindings().choose(channel, group, peerIds);
    }

    /** The id of the runtime that serves an agent on a channel. */
    public String runtimeOf(String agent, String channel) {
        return InstanceIds.typeOf(runtimes.resolve(runtimes.toStore(SessionKey.prefixOf(agent), null), channel));
    }

    /** The id of the runtime that serves the main agent on a channel. */
    public String runtimeOf(String channel) {
        return runtimes.forChannel(channel);
    }

    /** The settings that a message on this channel would get, in a session that has stored these. */
    public QueueSettings explain(String channel, QueueOverride stored) {
        return explain(SessionKey.MAIN_AGENT, channel, stored);
    }

    /** As the other, for any agent. */
    public QueueSettings explain(String agent, String channel, QueueOverride stored) {
        return Injectors.create(module)
                .getInstance(SessionSettings.class)
                .resolve(SessionKey.prefixOf(agent), channel, null, QueueOverride.NONE, stored);
    }

    /**
     * Tries the sandbox of agents' programs, and says in a few sentences how things stand.
     *
     * @param whoElse a clause that says whom the program lets in, besides admins and those whom the channels let in
     * @throws SetupException if anybody but admins is let in, no sandbox works, and the operator has not turned it off
     */
    public String checkSandbox(Optional<String> whoElse) {
        return plugins.sandboxes().check(inForce.sandbox, whoElse);
    }

    /** As {@link #checkSandbox}, but tries nothing if only admins are let in. */
    public void requireSandbox(Optional<String> whoElse) {
        plugins.sandboxes().require(inForce.sandbox, whoElse);
    }

    @Override
    public void close() {
        plugins.close();
    }

    Profile profile() {
        Map<String, String> versions = new HashMap<>();
        plugins().stream()
                .filter(plugin -> !plugin.provides().isEmpty())
                .forEach(plugin -> versions.putIfAbsent(plugin.id(), plugin.version()));
        String version =
                Objects.requireNonNullElse(Setup.class.getPackage().getImplementationVersion(), "(unpackaged)");
        return new Profile(version, versions, agents(), accounts());
    }

    Module module() {
        return module;
    }

    PluginHost host() {
        return plugins;
    }

    /** Builds tools, commands, listeners, the runtimes in use and, if asked, the configured channels. */
    public void activate(boolean channels) {
        plugins.activate(inForce.runtimesInUse, channels);
        noteUnmatchedTools();
    }

    /** Has the runtimes in use and the configured channels try their services, each within the limit. */
    public List<CheckOutcome> checkOnline(Duration limit) {
        return plugins.check(CheckKind.ONLINE, inForce.runtimesInUse, limit);
    }

    /** Has them start the programs that they need on this machine, and call no service. */
    public List<CheckOutcome> checkStarts(Duration limit) {
        return plugins.check(CheckKind.START, inForce.runtimesInUse, limit);
    }

    /** An operator who set a quiet window would otherwise wonder why it has no effect. */
    void noteOutrankedDebounce(PrecedenceChain chain) {
        Config written = inForce.written;
        if (!queue(written).has("debounceMs")) {
            return;
        }
        Set<String> channels =
                new TreeSet<>(Section.root(written).section("channels").keys());
        channels.add("");
        for (String channel : channels) {
            chain.pluginDebounce(channel, runtimeOf(channel))
                    .ifPresent(debounce -> LOG.info(
                            "On {}, the quiet window is {} from the {}, which outranks messages.queue.debounceMs;"
                                    + " messages.queue.debounceMsByChannel outranks both",
                            channel.isEmpty() ? "other channels" : channel,
                            Durations.format(debounce.value()),
                            debounce.source()));
        }
    }

    /** No error, since the plugin may be added later. */
    private void noteUnmatchedTools() {
        List<String> tools = plugins.tools().stream().map(tool -> tool.name()).toList();
        settings().tools().faults(tools).forEach(LOG::warn);
    }

    private void checkDropStrategy(Section queue) {
        List<String> known = DropStrategies.ids(plugins);
        queue.text("drop")
                .filter(id -> known.stream().noneMatch(id::equalsIgnoreCase))
                .ifPresent(id -> {
                    Optional<String> near = Nearest.of(id, known);
                    if (near.isPresent()) {
                        throw queue.invalid(
                                "drop",
                                "is \"" + id + "\", which is no drop strategy; did you mean \"" + near.get() + "\"?");
                    }
                    LOG.warn(
                            "No plugin provides the drop strategy {}, so summarize applies until one does. There are {}.",
                            id,
                            String.join(", ", known));
                });
    }

    private Set<String> deliverableChannels(Config written) {
        Set<String> channels =
                new TreeSet<>(Section.root(written).section("channels").keys());
        channels.removeAll(options.localChannels);
        channels.addAll(options.givenChannels);
        return Collections.unmodifiableSet(channels);
    }

    private static Section queue(Config written) {
        return Section.root(written).section("messages").section("queue");
    }

    /** A configuration that has passed every check of the engine. */
    record Checked(
            Config written,
            Set<String> runtimesInUse,
            Set<String> accounts,
            EngineSettings settings,
            SandboxSettings sandbox) {}
}

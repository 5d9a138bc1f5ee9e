package dev.laneway.testgateway;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigValueFactory;
import dev.laneway.core.Laneway;
import dev.laneway.core.LanewayBuilder;
import dev.laneway.core.config.ConfigFile;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.channel.ChannelAdapter;
import dev.laneway.sdk.command.Command;
import dev.laneway.sdk.event.Listener;
import dev.laneway.sdk.filter.Filter;
import dev.laneway.sdk.queue.DebounceDefaultsProvider;
import dev.laneway.sdk.queue.DropStrategy;
import dev.laneway.sdk.runtime.AgentRuntime;
import dev.laneway.sdk.tool.Tool;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Says what a {@link TestGateway} is to run. It loads nothing from the test's class path by itself. */
public final class TestGatewayBuilder {
    private static final String OPEN_CHANNEL =
            "{ channels: { %s: { allowFrom: ['*'], groups: { '*': {} } } } }".formatted(TestGateway.CHANNEL);

    private final List<Path> jars = new ArrayList<>();
    private final List<Consumer<LanewayBuilder>> instances = new ArrayList<>();
    private final List<String> filters = new ArrayList<>();
    private Config config = ConfigFile.parse(OPEN_CHANNEL, "the test gateway's defaults");

    TestGatewayBuilder() {}

    /** Loads a built plugin as a gateway does: by its manifest and service files, in a class loader of its own. */
    public TestGatewayBuilder jar(Path jar) {
        jars.add(jar);
        return this;
    }

    /** Adds settings, in JSON5 as an operator would write them. Later ones win. */
    public TestGatewayBuilder config(String json5) {
        config = ConfigFile.parse(json5, "the test's configuration").withFallback(config);
        return this;
    }

    /** Runs the turns on this runtime, instead of the {@link HeldAgent}. */
    public TestGatewayBuilder runtime(String id, AgentRuntime runtime) {
        instances.add(engine -> engine.runtime(id, runtime));
        return this;
    }

    /** Adds a channel. It lets nobody in until {@code channels.<id>.allowFrom} does. */
    public TestGatewayBuilder channel(String id, ChannelAdapter channel) {
        instances.add(engine -> engine.channel(id, channel));
        return this;
    }

    /** Adds a strategy, for {@code messages.queue.drop} or {@code /queue drop:<id>} to choose. */
    public TestGatewayBuilder dropStrategy(String id, DropStrategy strategy) {
        instances.add(engine -> engine.dropStrategy(id, strategy));
        return this;
    }

    public TestGatewayBuilder debounceDefaults(String id, DebounceDefaultsProvider provider) {
        instances.add(engine -> engine.debounceDefaults(id, provider));
        return this;
    }

    /** Adds a filter. Filters run in the order in which they are added, unless {@code messages.filters} is configured. */
    public TestGatewayBuilder filter(String id, Filter filter) {
        instances.add(engine -> engine.filter(id, filter));
        filters.add(id);
        return this;
    }

    /** Adds a tool, which {@link HeldAgent#callTool} can call. */
    public TestGatewayBuilder tool(String id, Tool tool) {
        instances.add(engine -> engine.tool(id, tool));
        return this;
    }

    /** Adds the chat command {@code /<id>}. */
    public TestGatewayBuilder command(String id, Command command) {
        instances.add(engine -> engine.command(id, command));
        return this;
    }

    public TestGatewayBuilder listener(String id, Listener listener) {
        instances.add(engine -> engine.listener(id, listener));
        return this;
    }

    /** Makes these senders the admins of the channel {@value TestGateway#CHANNEL}, which otherwise has none. */
    public TestGatewayBuilder admins(String... senders) {
        config = config.withValue(
                "channels." + TestGateway.CHANNEL + ".admins", ConfigValueFactory.fromIterable(List.of(senders)));
        return this;
    }

    /**
     * Starts the engine.
     *
     * @throws SetupException if the configuration is wrong, or a plugin does not load
     */
    public TestGateway start() {
        Config listed = config.withFallback(ConfigValueFactory.fromMap(Map.of("messages", Map.of("filters", filters))));
        // The plugin's classes are usually on the test's class path too, where they would outrank its jar.
        LanewayBuilder engine = Laneway.builder().config(listed).classLoader(ClassLoader.getPlatformClassLoader());
        instances.forEach(instance -> instance.accept(engine));
        PluginJars copies = new PluginJars();
        try {
            jars.forEach(copies::add);
            return new TestGateway(engine, copies);
        } catch (RuntimeException failure) {
            copies.close();
            throw failure;
        }
    }
}

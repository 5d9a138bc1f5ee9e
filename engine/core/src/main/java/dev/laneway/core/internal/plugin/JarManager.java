package dev.laneway.core.internal.plugin;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.laneway.core.message.Excerpts;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pf4j.AbstractPluginManager;
import org.pf4j.DefaultVersionManager;
import org.pf4j.ExtensionFactory;
import org.pf4j.ExtensionFinder;
import org.pf4j.JarPluginLoader;
import org.pf4j.ManifestPluginDescriptorFinder;
import org.pf4j.PluginDescriptor;
import org.pf4j.PluginDescriptorFinder;
import org.pf4j.PluginFactory;
import org.pf4j.PluginLoader;
import org.pf4j.PluginRepository;
import org.pf4j.PluginRuntimeException;
import org.pf4j.PluginStatusProvider;
import org.pf4j.PluginWrapper;
import org.pf4j.VersionManager;
import org.slf4j.LoggerFactory;

/**
 * pf4j for one jar. A manager holds one plugin of each id and is not thread-safe, whereas a replaced plugin lives on
 * beside its successor and is unloaded from another thread. So each jar has a manager of its own.
 */
final class JarManager extends AbstractPluginManager {
    /** The version of the SDK that this host provides, without a suffix such as -SNAPSHOT. */
    static final String SDK_VERSION = "1.0.0";

    private static final Duration LINGERING_LIMIT = Duration.ofSeconds(5);

    private volatile boolean hostClosing;

    JarManager(Path jar) {
        super(jar);
        setSystemVersion(SDK_VERSION);
    }

    /** From now on, a stop does not wait for the plugin's threads. */
    void hostIsClosing() {
        hostClosing = true;
    }

    @Override
    protected void validatePluginDescriptor(PluginDescriptor descriptor) {
        if (descriptor.getVersion() == null) {
            throw new PluginRuntimeException("its manifest has no Plugin-Version");
        }
        if (!descriptor.getDependencies().isEmpty()) {
            throw new PluginRuntimeException(
                    "its manifest has Plugin-Dependencies, but plugins cannot see each other; bundle what it needs");
        }
    }

    /** Throws, since pf4j would only disable the plugin, and not say why. */
    @Override
    protected boolean isPluginValid(PluginWrapper plugin) {
        String required = plugin.getDescriptor().getRequires().strip();
        try {
            if (super.isPluginValid(plugin)) {
                return true;
            }
        } catch (RuntimeException malformed) {
            throw new PluginRuntimeException(
                    "its Plugin-Requires, \"" + required + "\", is not a range such as >=1.0.0 & <2.0.0");
        }
        throw new PluginRuntimeException(
                "it requires the SDK " + required + " (Plugin-Requires), and this gateway has " + SDK_VERSION);
    }

    @Override
    protected PluginLoader createPluginLoader() {
        return new JarPluginLoader(this) {
            @Override
            public ClassLoader loadPlugin(Path jar, PluginDescriptor descriptor) {
                return new IsolatedLoader(JarManager.this, descriptor, jar);
            }
        };
    }

    /** A jar has no class of pf4j's in it, so the host supplies one. */
    @Override
    protected PluginFactory createPluginFactory() {
        return plugin -> new org.pf4j.Plugin() {
            @Override
            public void stop() {
                awaitLingeringThreads(plugin);
            }
        };
    }

    /**
     * Libraries such as Netty wind their threads down for seconds after a close has returned, and load classes as they
     * do, which fails once the class loader is closed.
     */
    private void awaitLingeringThreads(PluginWrapper plugin) {
        ClassLoader loader = plugin.getPluginClassLoader();
        long deadline = System.nanoTime() + LINGERING_LIMIT.toNanos();
        while (!hostClosing
                && deadline - System.nanoTime() > 0
                && !threadsOf(loader).isEmpty()) {
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(100));
        }
        List<String> left = hostClosing ? List.of() : threadsOf(loader);
        if (!left.isEmpty()) {
            LoggerFactory.getLogger(JarManager.class)
                    .warn(
                            "The plugin {} {} has left threads running, which keep it in memory: {}. Its stop or close must end them.",
                            plugin.getPluginId(),
                            plugin.getDescriptor().getVersion(),
                            String.join(", ", left));
        }
    }

    /** A thread inherits the context class loader of the plugin code that starts it. The JDK lists no virtual threads. */
    private static List<String> threadsOf(ClassLoader loader) {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> loader.equals(thread.getContextClassLoader()))
                .map(thread -> '"' + Excerpts.oneLine(thread.getName(), 100) + '"')
                .sorted()
                .toList();
    }

    @Override
    protected ExtensionFinder createExtensionFinder() {
        return new ServiceFileFinder(this);
    }

    /** An instance is built by a factory that has its settings. This one is for a type on its own. */
    @Override
    protected ExtensionFactory createExtensionFactory() {
        return GuiceExtensionFactory.UNCONFIGURED;
    }

    @Override
    protected PluginDescriptorFinder createPluginDescriptorFinder() {
        return new ManifestPluginDescriptorFinder();
    }

    @Override
    protected VersionManager createVersionManager() {
        return new DefaultVersionManager();
    }

    /** None, since the one jar is loaded by its path. */
    @Override
    protected @Nullable PluginRepository createPluginRepository() {
        return null;
    }

    /** None, since a plugin is switched off by taking its jar away. */
    @Override
    protected @Nullable PluginStatusProvider createPluginStatusProvider() {
        return null;
    }

    @Override
    protected boolean isPluginDisabled(String id) {
        return false;
    }
}

package dev.laneway.core.internal.plugin;

import com.typesafe.config.Config;
import dev.laneway.core.api.PluginInfo.Provided;
import java.util.Set;

/** The engine's part in {@link PluginHost#reconfigure}. */
public interface Reconfiguration {
    /**
     * Checks the new configuration, and changes nothing.
     *
     * @param config with its defaults
     * @return the runtime instances that it needs
     */
    Set<String> check(Config config);

    /**
     * Puts the checked settings in force. By now the removed channels have been told to stop and no new one has started,
     * so no message is judged by rules that do not know its channel. The runtimes and filters of the old settings and of
     * the new are all there.
     */
    void putInForce(Changes changes);

    /** The instances that come, go or are built again. */
    record Changes(Set<Provided> added, Set<Provided> replaced, Set<Provided> removed) {}
}

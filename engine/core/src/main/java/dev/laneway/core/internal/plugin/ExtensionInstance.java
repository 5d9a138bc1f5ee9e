package dev.laneway.core.internal.plugin;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigUtil;
import dev.laneway.core.api.PluginInfo.Provided;

/**
 * One configured use of an extension's type, such as one bot of a platform. The engine knows it by its id.
 *
 * @param settings laid over the section of its type
 */
public record ExtensionInstance(String id, Provided type, Config settings) {
    public ExtensionInstance {
        if (!id.equals(type.id())) {
            ExtensionType.checkId(id, "the id of an instance of " + type);
        }
    }

    /** The instance that a type's own section configures. */
    static ExtensionInstance defaultOf(Provided type) {
        return new ExtensionInstance(type.id(), type, ConfigFactory.empty());
    }

    Provided key() {
        return new Provided(type.kind(), id);
    }

    Config settingsIn(Config config) {
        return settings.withFallback(
                config.getConfig(ConfigUtil.joinPath(type.kind().group(), type.id())));
    }

    /** A plugin's default instances share its directory. No id holds an at sign, so these names cannot clash. */
    String stateDirectoryName(String pluginId) {
        return id.equals(type.id()) ? pluginId : pluginId + "@" + type.kind().group() + "." + id;
    }
}

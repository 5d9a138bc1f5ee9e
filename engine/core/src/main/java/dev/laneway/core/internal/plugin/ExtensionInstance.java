package dev.laneway.core.internal.plugin;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigUtil;
import dev.laneway.core.api.Kind;
import dev.laneway.core.api.PluginInfo.Provided;
import dev.laneway.core.internal.config.InstanceIds;

/** One configured use of an extension's type, such as one bot of a platform. Its section stands under its id. */
record ExtensionInstance(String id, Provided type) {
    /** The instance that a type's own section configures. */
    static ExtensionInstance defaultOf(Provided type) {
        return new ExtensionInstance(type.id(), type);
    }

    Provided key() {
        return new Provided(type.kind(), id);
    }

    Config settingsIn(Config config) {
        return config.getConfig(ConfigUtil.joinPath(type.kind().group(), id));
    }

    /** A plugin's default instances share its directory. No plugin's id holds an at sign, so these names cannot clash. */
    String stateDirectoryName(String pluginId) {
        return InstanceIds.nameOf(id)
                .map(name -> pluginId + (type.kind() == Kind.RUNTIME ? "@agent." : "@account.") + name)
                .orElse(pluginId);
    }
}

package dev.laneway.core.internal.precedence;

import com.typesafe.config.Config;
import dev.laneway.core.precedence.SettingsLayer;

/** The two layers that the configuration gives. The plugins' layer stands between them. */
public record ConfiguredLayers(SettingsLayer byChannel, SettingsLayer global) {
    /** Reads the configuration as the operator wrote it, with no defaults filled in. */
    public static ConfiguredLayers of(Config written) {
        return new ConfiguredLayers(
                new ChannelLayer(written), OverrideLayer.of(written, key -> "messages.queue." + key));
    }
}

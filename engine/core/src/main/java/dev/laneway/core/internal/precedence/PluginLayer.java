package dev.laneway.core.internal.precedence;

import dev.laneway.core.internal.plugin.Extensions;
import dev.laneway.core.precedence.Occasion;
import dev.laneway.core.precedence.Resolved;
import dev.laneway.core.precedence.SettingsLayer;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.Optional;

/** The quiet window that a plugin proposes for the channel or, failing that, for the runtime. */
final class PluginLayer implements SettingsLayer {
    private final Extensions extensions;

    @Inject
    PluginLayer(Extensions extensions) {
        this.extensions = extensions;
    }

    @Override
    public Optional<Resolved<Duration>> debounce(Occasion occasion) {
        return extensions
                .channelDebounce(occasion.channel())
                .or(() -> extensions.runtimeDebounce(occasion.runtime()))
                .map(proposal -> new Resolved<>(proposal.window(), "plugin " + proposal.plugin()));
    }
}

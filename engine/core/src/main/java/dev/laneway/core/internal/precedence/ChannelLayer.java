package dev.laneway.core.internal.precedence;

import com.typesafe.config.Config;
import dev.laneway.core.config.Section;
import dev.laneway.core.message.Limits;
import dev.laneway.core.message.Mode;
import dev.laneway.core.precedence.Occasion;
import dev.laneway.core.precedence.Resolved;
import dev.laneway.core.precedence.SettingsLayer;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The two maps of {@code messages.queue} that go by channel id. Any id works in them. */
final class ChannelLayer implements SettingsLayer {
    private final Map<String, Resolved<Mode>> modes = new HashMap<>();
    private final Map<String, Resolved<Duration>> windows = new HashMap<>();

    ChannelLayer(Config config) {
        Section byChannel = OverrideLayer.queueSection(config).section("byChannel");
        for (String channel : byChannel.keys()) {
            byChannel
                    .choice(channel, Mode.class)
                    .ifPresent(mode -> modes.put(channel, new Resolved<>(mode, "messages.queue.byChannel." + channel)));
        }
        Section debounces = OverrideLayer.queueSection(config).section("debounceMsByChannel");
        for (String channel : debounces.keys()) {
            String source = "messages.queue.debounceMsByChannel." + channel;
            debounces
                    .duration(channel, Duration.ZERO, Limits.DEBOUNCE)
                    .ifPresent(window -> windows.put(channel, new Resolved<>(window, source)));
        }
    }

    @Override
    public Optional<Resolved<Mode>> mode(Occasion occasion) {
        return Optional.ofNullable(modes.get(occasion.channel()));
    }

    @Override
    public Optional<Resolved<Duration>> debounce(Occasion occasion) {
        return Optional.ofNullable(windows.get(occasion.channel()));
    }
}

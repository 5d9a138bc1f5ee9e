package dev.laneway.plugins.slack;

import dev.laneway.sdk.queue.DebounceDefaultsProvider;
import java.time.Duration;
import java.util.Map;

/** Longer than the engine's default, because Enter sends on Slack, and a thought tends to come as several short lines. */
public final class SlackDebounce implements DebounceDefaultsProvider {
    @Override
    public Map<String, Duration> channelDefaults() {
        return Map.of("slack", Duration.ofMillis(750));
    }
}

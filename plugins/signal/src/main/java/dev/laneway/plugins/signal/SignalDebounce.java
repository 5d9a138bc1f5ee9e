package dev.laneway.plugins.signal;

import dev.laneway.sdk.queue.DebounceDefaultsProvider;
import java.time.Duration;
import java.util.Map;

/** A second, because people on phones send a thought as several short messages. */
public final class SignalDebounce implements DebounceDefaultsProvider {
    @Override
    public Map<String, Duration> channelDefaults() {
        return Map.of("signal", Duration.ofSeconds(1));
    }
}

package dev.laneway.plugins.whatsapp;

import dev.laneway.sdk.queue.DebounceDefaultsProvider;
import java.time.Duration;
import java.util.Map;

/** Longer than the engine's default, because people write in short bursts, and each message is a request of its own. */
public final class WhatsappDebounce implements DebounceDefaultsProvider {
    @Override
    public Map<String, Duration> channelDefaults() {
        return Map.of("whatsapp", Duration.ofMillis(1500));
    }
}

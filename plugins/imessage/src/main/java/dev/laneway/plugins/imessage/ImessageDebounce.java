package dev.laneway.plugins.imessage;

import dev.laneway.sdk.queue.DebounceDefaultsProvider;
import java.time.Duration;
import java.util.Map;

/** Longer than the time between two polls, because Messages sends a link or a photo apart from the words that go with it. */
public final class ImessageDebounce implements DebounceDefaultsProvider {
    @Override
    public Map<String, Duration> channelDefaults() {
        return Map.of("imessage", Duration.ofMillis(1500));
    }
}

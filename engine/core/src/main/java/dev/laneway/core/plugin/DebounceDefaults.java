package dev.laneway.core.plugin;

import dev.laneway.core.config.Durations;
import dev.laneway.sdk.queue.DebounceDefaultsProvider;
import java.time.Duration;
import java.util.Map;

/** A debounce provider's answers, copied so that reading them runs no plugin code. */
record DebounceDefaults(Map<String, Duration> channels, Map<String, Duration> runtimes) {
    static DebounceDefaults of(DebounceDefaultsProvider provider) {
        return new DebounceDefaults(checked(provider.channelDefaults()), checked(provider.runtimeDefaults()));
    }

    private static Map<String, Duration> checked(Map<String, Duration> answer) {
        Map<String, Duration> windows = Map.copyOf(answer);
        windows.forEach((id, window) -> {
            if (window.isNegative() || window.compareTo(DebounceDefaultsProvider.MAX_WINDOW) > 0) {
                throw new IllegalPluginException("its window for " + id + " is not between 0 and "
                        + Durations.format(DebounceDefaultsProvider.MAX_WINDOW) + " (DEBOUNCE-2)");
            }
        });
        return windows;
    }
}

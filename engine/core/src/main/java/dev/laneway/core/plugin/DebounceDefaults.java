package dev.laneway.core.plugin;

import dev.laneway.core.api.Kind;
import dev.laneway.core.api.PluginInfo.Provided;
import dev.laneway.core.config.Durations;
import dev.laneway.sdk.queue.DebounceDefaultsProvider;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.pf4j.PluginRuntimeException;

/** A debounce provider's answers, copied so that reading them runs no plugin code. */
record DebounceDefaults(Map<Provided, Duration> windows) {
    static DebounceDefaults of(DebounceDefaultsProvider provider) {
        Map<Provided, Duration> windows = new HashMap<>();
        Map.copyOf(provider.channelDefaults())
                .forEach((id, window) -> windows.put(new Provided(Kind.CHANNEL, id), window));
        Map.copyOf(provider.runtimeDefaults())
                .forEach((id, window) -> windows.put(new Provided(Kind.RUNTIME, id), window));
        windows.forEach((type, window) -> {
            if (window.isNegative() || window.compareTo(DebounceDefaultsProvider.MAX_WINDOW) > 0) {
                throw new PluginRuntimeException("its window for " + type.id() + " is not between 0 and "
                        + Durations.format(DebounceDefaultsProvider.MAX_WINDOW) + " (DEBOUNCE-2)");
            }
        });
        return new DebounceDefaults(windows);
    }
}

package dev.laneway.gateway.protocol;

import dev.laneway.core.precedence.QueueSettings;

/** The protocol's {@code <settings>}. */
record SettingsJson(Setting mode, Setting debounceMs, Setting cap, Setting drop) {
    static SettingsJson of(QueueSettings settings) {
        return new SettingsJson(
                new Setting(settings.mode().value().id(), settings.mode().source()),
                new Setting(
                        settings.debounce().value().toMillis(),
                        settings.debounce().source()),
                new Setting(settings.cap().value(), settings.cap().source()),
                new Setting(settings.drop().value(), settings.drop().source()));
    }

    record Setting(Object value, String source) {}
}

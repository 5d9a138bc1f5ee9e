package dev.laneway.gateway.init;

import java.util.Locale;
import java.util.Optional;

/** What can answer in a first configuration. */
enum Provider {
    ANTHROPIC,
    OPENAI,
    OLLAMA,
    DEMO;

    String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Where the runtime looks for the key of the provider's own service. */
    Optional<String> keyVariable() {
        return this == ANTHROPIC || this == OPENAI ? Optional.of(name() + "_API_KEY") : Optional.empty();
    }
}

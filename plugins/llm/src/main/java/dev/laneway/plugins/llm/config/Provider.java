package dev.laneway.plugins.llm.config;

import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A family of protocols, and where its makers' own service is. */
enum Provider {
    OPENAI("https://api.openai.com/v1", "OPENAI_API_KEY"),
    ANTHROPIC("https://api.anthropic.com/v1", "ANTHROPIC_API_KEY"),
    OLLAMA("http://127.0.0.1:11434", null);

    private final String ownUrl;
    private final @Nullable String keyVariable;

    Provider(String ownUrl, @Nullable String keyVariable) {
        this.ownUrl = ownUrl;
        this.keyVariable = keyVariable;
    }

    static Optional<Provider> named(String name) {
        return Stream.of(values())
                .filter(provider -> provider.name().equalsIgnoreCase(name.strip()))
                .findFirst();
    }

    String ownUrl() {
        return ownUrl;
    }

    /** The variable that holds the key to the own service, if that needs one. */
    Optional<String> keyVariable() {
        return Optional.ofNullable(keyVariable);
    }

    /** People copy the server's root, its base or the path of the request itself; all mean the same. */
    String basePath(String typed) {
        String path = typed.replaceFirst("/+$", "");
        return switch (this) {
            case OPENAI -> path.isEmpty() ? "/v1" : path.replaceFirst("/(chat/completions|responses)$", "");
            case ANTHROPIC ->
                path.endsWith("/messages") ? path.replaceFirst("/messages$", "") : path.replaceFirst("(/v1)?$", "/v1");
            case OLLAMA -> path.replaceFirst("/(v1(/chat/completions)?|api(/chat)?)$", "");
        };
    }
}

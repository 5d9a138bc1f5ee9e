package dev.laneway.plugins.llm.config;

import java.util.Optional;

/**
 * Which model to call, and how.
 *
 * @param section where its settings stand, for messages that name one
 * @param isApiOpen whether the operator left the choice among OpenAI's protocols to the runtime
 * @param maxOutputTokens 0 for the provider's default
 */
public record Endpoint(
        String section,
        Api api,
        boolean isApiOpen,
        String baseUrl,
        String model,
        Optional<ApiKey> key,
        int contextTokens,
        int maxOutputTokens) {

    /** The full name of one of its settings. */
    public String setting(String name) {
        return section + "." + name;
    }
}

package dev.laneway.plugins.llm.config;

import com.typesafe.config.Config;
import dev.laneway.sdk.SetupException;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * Everything under {@code runtimes.llm}.
 *
 * @param endpoints the main model, then its fallbacks
 * @param fallbackAfter how long a model that has a fallback may take to begin its response
 */
public record Settings(
        List<Endpoint> endpoints,
        String systemPrompt,
        int maxSteps,
        int maxRetries,
        Duration fallbackAfter,
        boolean subagents,
        List<McpServerSettings> mcpServers) {

    /**
     * Reads and checks the settings.
     *
     * @throws SetupException naming the key to change
     */
    public static Settings from(Config config, Map<String, String> environment) {
        int maxSteps = Values.atLeast(1, config, "maxSteps");
        int maxRetries = Values.atLeast(0, config, "maxRetries");
        Duration fallbackAfter = Duration.ofSeconds(Values.atLeast(1, config, "fallbackAfterSeconds"));
        List<McpServerSettings> mcpServers = Values.children(config, "mcpServers").entrySet().stream()
                .map(server -> McpServerSettings.from(config, server.getKey(), server.getValue()))
                .toList();
        // The model comes last. The gateway finds further faults by leaving a wrong key out, and it cannot be left out.
        return new Settings(
                Endpoints.from(config, environment),
                Values.text(config, "systemPrompt").orElse(""),
                maxSteps,
                maxRetries,
                fallbackAfter,
                config.getBoolean("subagents"),
                mcpServers);
    }
}

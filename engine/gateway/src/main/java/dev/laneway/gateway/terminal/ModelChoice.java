package dev.laneway.gateway.terminal;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.laneway.gateway.home.Home;
import dev.laneway.sdk.SetupException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What {@code --model} and {@code --base-url} mean as configuration. */
final class ModelChoice {
    private static final Logger LOG = LoggerFactory.getLogger(ModelChoice.class);
    private static final String LLM = "runtimes.llm.";

    /** They would outrank the command line, and may hold the key of another server. */
    private static final String MAIN_SETTINGS = "agents.entries.main.settings";

    private ModelChoice() {}

    /** The settings to put on top of the written ones. */
    static Config over(Config written, @Nullable String model, @Nullable String baseUrl) {
        if (model == null && baseUrl == null) {
            return ConfigFactory.empty();
        }
        Map<String, @Nullable Object> chosen = new HashMap<>();
        chosen.put("agents.defaults.runtime", "llm");
        chosen.put("channels." + Home.LOCAL_CHANNEL + ".runtime", "llm");
        if (written.hasPath(MAIN_SETTINGS)) {
            chosen.put(MAIN_SETTINGS, null);
        }
        // They were written for the configured model, and one that names no server would take its key to the new one.
        if (written.hasPath(LLM + "fallbacks")) {
            chosen.put(LLM + "fallbacks", List.of());
        }
        boolean otherProvider = false;
        if (model != null) {
            String[] parts = model.strip().split("/", 2);
            if (parts.length < 2 || parts[0].isBlank() || parts[1].isBlank()) {
                throw new SetupException(
                        "--model takes PROVIDER/NAME, such as ollama/qwen3:8b, not \"" + model + "\".");
            }
            chosen.put(LLM + "provider", parts[0]);
            chosen.put(LLM + "model", parts[1]);
            otherProvider = !parts[0].equalsIgnoreCase(setting(written, "provider", "openai"));
        }
        if (baseUrl != null && baseUrl.isBlank()) {
            // As from an unset shell variable. Taken as no address, it would send the chat to the provider's service.
            throw new SetupException("--base-url is empty. It takes an address such as http://127.0.0.1:8080/v1.");
        }
        if (baseUrl != null || otherProvider) {
            chosen.put(LLM + "baseUrl", baseUrl);
        }
        boolean otherAddress = baseUrl != null && !server(baseUrl).equals(server(setting(written, "baseUrl", "")));
        if (otherProvider || otherAddress) {
            chosen.put(LLM + "api", null);
        }
        if ((otherProvider || otherAddress) && written.hasPath(LLM + "apiKey")) {
            LOG.warn(
                    "runtimes.llm.apiKey is not used, as it was written for another {}.",
                    otherProvider ? "provider" : "address");
            chosen.put(LLM + "apiKey", null);
        }
        return ConfigFactory.parseMap(chosen, "the command line");
    }

    private static String setting(Config written, String key, String otherwise) {
        return written.hasPath(LLM + key)
                ? written.getAnyRef(LLM + key).toString().strip()
                : otherwise;
    }

    /** The runtime reads a server's root as its {@code /v1}, and ignores slashes at the end. */
    private static String server(String url) {
        return url.strip().replaceFirst("/+$", "").replaceFirst("^(\\w+://[^/]+)/v1$", "$1");
    }
}

package dev.laneway.plugins.llm.config;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigValue;
import dev.laneway.sdk.SetupException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Reads the settings of the main model and of its fallbacks. */
final class Endpoints {
    private static final List<String> FALLBACK_KEYS =
            List.of("provider", "model", "baseUrl", "apiKey", "api", "contextTokens", "maxOutputTokens");

    private final Config config;
    private final String section;
    private final Map<String, String> environment;

    private Endpoints(Config config, String section, Map<String, String> environment) {
        this.config = config;
        this.section = section;
        this.environment = environment;
    }

    /** In the order in which they are tried. */
    static List<Endpoint> from(Config config, Map<String, String> environment) {
        Endpoints main = new Endpoints(config, Values.SECTION, environment);
        List<Endpoint> endpoints = new ArrayList<>(List.of(main.read()));
        for (ConfigValue written : config.getList("fallbacks")) {
            String section = "%s.fallbacks[%d]".formatted(Values.SECTION, endpoints.size() - 1);
            try {
                endpoints.add(main.fallback(written, section).read());
            } catch (ConfigException.WrongType e) {
                // Its own message may quote the value, which may be a key.
                throw new SetupException(
                        section + " has a value of the wrong type: the two limits are numbers, and the rest is text");
            }
        }
        return List.copyOf(endpoints);
    }

    /** A fallback on the main server shares its key and protocol. No other server may have that key. */
    private Endpoints fallback(ConfigValue written, String at) {
        Config own = asSection(written, at);
        for (String key : own.root().keySet()) {
            if (!FALLBACK_KEYS.contains(key)) {
                throw new SetupException("%s.%s is not a setting; a fallback has %s"
                        .formatted(at, key, String.join(", ", FALLBACK_KEYS)));
            }
        }
        Endpoints fallback =
                new Endpoints(inheriting(own, "provider", "contextTokens", "maxOutputTokens"), at, environment);
        boolean isOnMainServer = fallback.provider() == provider()
                && (!own.hasPath("baseUrl") || fallback.baseUrl().equals(baseUrl()));
        return isOnMainServer
                ? new Endpoints(inheriting(fallback.config, "baseUrl", "apiKey", "api"), at, environment)
                : fallback;
    }

    private Config asSection(ConfigValue written, String at) {
        if (written instanceof ConfigObject object) {
            return object.toConfig();
        }
        String[] parts = written.unwrapped() instanceof String text ? text.split("/", 2) : new String[0];
        if (parts.length < 2 || Provider.named(parts[0]).isEmpty()) {
            throw new SetupException(
                    at
                            + " must be PROVIDER/NAME, where PROVIDER is openai, anthropic or ollama, or a section such as { model: \"NAME\" }");
        }
        return ConfigFactory.parseMap(Map.of("provider", parts[0], "model", parts[1]));
    }

    private Config inheriting(Config own, String... keys) {
        Config merged = own;
        for (String key : keys) {
            merged = merged.withFallback(config.withOnlyPath(key));
        }
        return merged;
    }

    private Endpoint read() {
        String model = Values.text(config, "model")
                .orElseThrow(() -> new SetupException(section + ".model is not set; name the model to use"));
        Optional<Api> chosen = Values.text(config, "api").map(this::api);
        Api usual = switch (provider()) {
            case OPENAI -> isOwnService() ? Api.RESPONSES : Api.CHAT_COMPLETIONS;
            case ANTHROPIC -> Api.ANTHROPIC_MESSAGES;
            case OLLAMA -> Api.OLLAMA_CHAT;
        };
        return new Endpoint(
                section,
                chosen.orElse(usual),
                chosen.isEmpty(),
                baseUrl(),
                model,
                key(),
                Values.atLeast(1000, config, section, "contextTokens"),
                Values.atLeast(0, config, section, "maxOutputTokens"));
    }

    private Provider provider() {
        String name = config.getString("provider");
        return Provider.named(name)
                .orElseThrow(() -> new SetupException(
                        "%s.provider must be openai, anthropic or ollama, not \"%s\". For any other service, use openai and set %s.baseUrl"
                                .formatted(section, name, section)));
    }

    private Api api(String typed) {
        if (provider() != Provider.OPENAI) {
            throw new SetupException(section + ".api is for the provider openai alone; remove it");
        }
        return switch (typed.toLowerCase(Locale.ROOT).replaceAll("^openai|[^a-z]", "")) {
            case "responses" -> Api.RESPONSES;
            case "chat", "completions", "chatcompletions" -> Api.CHAT_COMPLETIONS;
            default -> throw new SetupException(section + ".api must be responses or chat, not \"" + typed + "\"");
        };
    }

    /** The variable's key is for the provider's own service; nobody has said that another server may have it. */
    private Optional<ApiKey> key() {
        return Values.text(config, "apiKey")
                .map(value -> new ApiKey(value, section + ".apiKey"))
                .or(() -> provider()
                        .keyVariable()
                        .filter(unused -> isOwnService())
                        .map(this::keyIn));
    }

    private ApiKey keyIn(String variable) {
        String value = environment.getOrDefault(variable, "").strip();
        if (value.isEmpty()) {
            throw new SetupException(
                    "%s needs an API key: set %s or %s.apiKey. For a local server, set %s.baseUrl instead"
                            .formatted(baseUrl(), variable, section, section));
        }
        return new ApiKey(value, variable);
    }

    private boolean isOwnService() {
        return baseUrl().equals(provider().ownUrl());
    }

    private String baseUrl() {
        return Values.text(config, "baseUrl")
                .map(this::parse)
                .map(url -> (url.getScheme() + "://" + url.getRawAuthority()).toLowerCase(Locale.ROOT)
                        + provider().basePath(url.getRawPath()))
                .orElse(provider().ownUrl());
    }

    // The value is not quoted, since a wrong one may hold a secret.
    private URI parse(String typed) {
        String problem = section
                + ".baseUrl must be an http or https address such as http://127.0.0.1:8080/v1, with no user, password or query";
        URI url;
        try {
            url = new URI(typed);
        } catch (URISyntaxException e) {
            throw new SetupException(problem);
        }
        boolean isHttp = "http".equalsIgnoreCase(url.getScheme()) || "https".equalsIgnoreCase(url.getScheme());
        if (!isHttp
                || url.getHost() == null
                || url.getPort() > 0xFFFF
                || url.getUserInfo() != null
                || url.getQuery() != null) {
            throw new SetupException(problem);
        }
        return url;
    }
}

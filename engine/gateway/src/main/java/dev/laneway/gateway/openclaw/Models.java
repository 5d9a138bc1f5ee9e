package dev.laneway.gateway.openclaw;

import dev.laneway.gateway.home.Json5Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns OpenClaw's references to models into settings of the runtime llm. */
final class Models {
    /** What OpenClaw 2026.9.6 uses if its file names no model and no provider. */
    private static final String DEFAULT = "openai/gpt-6-astra";

    private record Service(
            String provider, String baseUrl, @Nullable String keyVariable) {}

    /** The providers that OpenClaw knows without an entry in {@code models.providers}, and Laneway can speak to. */
    private static final Map<String, Service> BUILT_IN = Map.of(
            "anthropic", new Service("anthropic", "https://api.anthropic.com", "ANTHROPIC_API_KEY"),
            "openai", new Service("openai", "https://api.openai.com/v1", "OPENAI_API_KEY"),
            "ollama", new Service("ollama", "http://127.0.0.1:11434", null),
            "deepseek", new Service("openai", "https://api.deepseek.com/v1", "DEEPSEEK_API_KEY"),
            "google",
                    new Service("openai", "https://generativelanguage.googleapis.com/v1beta/openai", "GEMINI_API_KEY"),
            "groq", new Service("openai", "https://api.groq.com/openai/v1", "GROQ_API_KEY"),
            "mistral", new Service("openai", "https://api.mistral.ai/v1", "MISTRAL_API_KEY"),
            "openrouter", new Service("openai", "https://openrouter.ai/api/v1", "OPENROUTER_API_KEY"),
            "xai", new Service("openai", "https://api.x.ai/v1", "XAI_API_KEY"));

    private final Source root;
    private final Secrets secrets;
    private final List<String> remarks;

    Models(Source root, Secrets secrets, List<String> remarks) {
        this.root = root;
        this.secrets = secrets;
        this.remarks = remarks;
    }

    static boolean isAddress(String text) {
        return text.matches("(?i)https?://[^\\s/?#@]+(/[^\\s?#]*)?|\\$\\{\\w+}\\S*");
    }

    /** An agent's settings, which are laid over the runtime's: no address or key of another model may show through. */
    static Map<String, ?> over(Map<String, ?> inherited, Map<String, ?> own) {
        Map<String, @Nullable Object> settings = new LinkedHashMap<>(own);
        inherited.keySet().forEach(key -> settings.putIfAbsent(key, null));
        return settings;
    }

    /** @param model a reference, or a section with {@code primary} and {@code fallbacks} */
    Map<String, ?> settings(Source model) {
        Source primary = model.isSection() ? model.at("primary") : model;
        List<Map<String, ?>> chain = new ArrayList<>();
        if (!primary.exists() && root.at("models", "providers").members().isEmpty()) {
            remarks.add("The file names no model, so the result has OpenClaw's default, " + DEFAULT + ".");
            endpoint(DEFAULT).ifPresent(chain::add);
        }
        Stream.concat(Stream.of(primary), model.at("fallbacks").elements().stream())
                .filter(Source::exists)
                .forEachOrdered(reference -> reference
                        .text()
                        .map(this::qualified)
                        .flatMap(this::endpoint)
                        .ifPresentOrElse(
                                chain::add,
                                () -> reference.leaveOut(
                                        "Laneway does not know this model's provider; set its baseUrl by hand")));
        if (chain.isEmpty()) {
            // Any model that stood in would send people's messages to a provider that nobody chose.
            remarks.add("A model is still to be set: the start is refused until it is.");
            Map<String, @Nullable Object> none = new LinkedHashMap<>();
            none.put("model", null);
            return none;
        }
        Map<String, @Nullable Object> settings = new LinkedHashMap<>(chain.getFirst());
        if (chain.size() > 1) {
            settings.put("fallbacks", chain.subList(1, chain.size()));
        }
        return settings;
    }

    /** A name without a provider is an alias, or the id of a model that exactly one provider lists. */
    private String qualified(String reference) {
        if (reference.contains("/")) {
            return reference;
        }
        for (Source entry : root.at("agents", "defaults", "models").members()) {
            if (entry.at("alias").word().equalsIgnoreCase(reference)) {
                entry.at("alias").use();
                return Json5Text.literal(entry.name());
            }
        }
        List<Source> listing = root.at("models", "providers").members().stream()
                .filter(provider -> listed(provider, reference).exists())
                .toList();
        return listing.size() == 1 ? listing.getFirst().name() + "/" + reference : reference;
    }

    private Optional<Map<String, ?>> endpoint(String reference) {
        String[] parts = reference.split("/", 2);
        if (parts.length < 2 || parts[1].isBlank()) {
            return Optional.empty();
        }
        Source entry = Source.first(
                root.at("models", "providers", parts[0]), root.at("models", "providers", Agents.id(parts[0])));
        Source model = listed(entry, parts[1]);
        Optional<Service> known = Optional.ofNullable(BUILT_IN.get(Agents.id(parts[0])));
        Source address = Source.first(model.at("baseUrl"), entry.at("baseUrl"));
        Source api = Source.first(model.at("api"), entry.at("api"));
        Optional<String> baseUrl = address.exists() ? address.text(Models::isAddress) : known.map(Service::baseUrl);
        Optional<String> provider = switch (api.word()) {
            case "" -> Optional.of(known.map(Service::provider).orElse("openai"));
            case "openai-completions", "openai-responses" -> Optional.of("openai");
            case "anthropic-messages" -> Optional.of("anthropic");
            case "ollama" -> Optional.of("ollama");
            default -> Optional.empty();
        };
        if (baseUrl.isEmpty() || provider.isEmpty()) {
            return Optional.empty();
        }
        List.of(api, model.at("id")).forEach(Source::use);
        // The address is always written, as a fallback without one would share the main model's server and key.
        Target endpoint = new Target()
                .put("provider", provider.get())
                .put("model", parts[1])
                .put("baseUrl", secrets.fillIn(baseUrl.get()));
        if (api.word().startsWith("openai-")) {
            endpoint.put("api", api.word().equals("openai-responses") ? "responses" : "chat");
        }
        Source window = Source.first(model.at("contextTokens"), model.at("contextWindow"), entry.at("contextWindow"));
        return Optional.of(endpoint.putIfPresent(
                        "apiKey",
                        secrets.of(entry.at("apiKey"))
                                .or(() -> known.filter(service -> service.baseUrl.equals(baseUrl.get()))
                                        .map(Service::keyVariable)
                                        .map(secrets::variable)))
                .putIfPresent("contextTokens", window.number(1000, Integer.MAX_VALUE))
                .putIfPresent("maxOutputTokens", model.at("maxTokens").number(1, Integer.MAX_VALUE))
                .toMap());
    }

    private static Source listed(Source provider, String id) {
        return provider.at("models").elements().stream()
                .filter(model -> model.at("id").peek().equals(Optional.of(id)))
                .findFirst()
                .orElse(provider.at("models", id));
    }
}

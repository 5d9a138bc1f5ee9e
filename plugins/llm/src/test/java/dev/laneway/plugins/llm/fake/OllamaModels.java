package dev.laneway.plugins.llm.fake;

import static dev.laneway.plugins.llm.fake.Json.object;

import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** What Ollama tells of its models. No script sees these requests. */
final class OllamaModels {
    private OllamaModels() {}

    /** The answer, if the route is one of these. */
    static Optional<JsonNode> answer(String route, ModelRequest request, Host host) {
        return switch (route) {
            case "POST /api/show" -> Optional.of(show(request, host));
            case "GET /api/ps" -> Optional.of(loaded(host));
            case "GET /api/version" -> Optional.of(object("version", "0.24.0"));
            default -> Optional.empty();
        };
    }

    static int largestWindow(Host host) {
        return Math.min(host.window, 1 << 20);
    }

    private static JsonNode show(ModelRequest request, Host host) {
        Rules.knownModel(request, host);
        return object(
                "details", object("format", "gguf", "family", "qwen3"),
                "model_info", object("general.architecture", "qwen3", "qwen3.context_length", largestWindow(host)),
                "capabilities",
                        host.knowsTools ? List.of("completion", "vision", "thinking", "tools") : List.of("completion"));
    }

    private static JsonNode loaded(Host host) {
        return object(
                "models",
                host.loaded.entrySet().stream()
                        .map(model -> object(
                                "name", model.getKey() + ":latest",
                                "model", model.getKey() + ":latest",
                                "context_length", model.getValue()))
                        .toList());
    }
}

package dev.laneway.plugins.llm.fake;

import static dev.laneway.plugins.llm.fake.Json.object;

import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** What Ollama tells of its models. No script sees these requests. */
final class OllamaModels {
    private OllamaModels() {}

    /** The answer, if the route is the one for that. */
    static Optional<JsonNode> answer(String route, ModelRequest request, Host host) {
        return route.equals("POST /api/show") ? Optional.of(show(request, host)) : Optional.empty();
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
}

package dev.laneway.plugins.llm.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.laneway.plugins.llm.config.Endpoint;
import dev.laneway.plugins.llm.dialect.OllamaChat;
import dev.laneway.plugins.llm.json.Json;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/**
 * What Ollama says about a model.
 *
 * @param window the tokens of a request and its answer together: the setting, or the model's largest if that is less
 * @param seesImages Ollama would pass over them in silence if the model does not
 */
record OllamaModel(int window, boolean seesImages) {
    private static final int LONGEST_DESCRIPTION = 4 << 20;
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    static OllamaModel ask(Endpoint endpoint, Transport transport) throws InterruptedException {
        var request = Transport.post(
                        endpoint.baseUrl() + "/api/show",
                        Json.write(Map.of("model", endpoint.model())).getBytes(UTF_8))
                .header("Content-Type", "application/json");
        OllamaChat.headers(endpoint).forEach(request::header);
        JsonNode shown = transport.send(
                request.build(),
                Optional.of(PATIENCE),
                (body, type) -> Json.tree(new String(body.readNBytes(LONGEST_DESCRIPTION), UTF_8)));
        JsonNode info = shown.path("model_info");
        int largest = info.path(Json.text(info.path("general.architecture")) + ".context_length")
                .asInt();
        JsonNode capabilities = shown.path("capabilities");
        return new OllamaModel(
                largest > 0 ? Math.min(largest, endpoint.contextTokens()) : endpoint.contextTokens(),
                capabilities.isEmpty()
                        || capabilities.valueStream().map(Json::text).anyMatch("vision"::equals));
    }

    /** The window less the room for an answer: its limit, or a quarter if it has none, and at most half. */
    int requestTokens(Endpoint endpoint) {
        return window - Math.min(window / 2, endpoint.maxOutputTokens() > 0 ? endpoint.maxOutputTokens() : window / 4);
    }
}

package dev.laneway.plugins.llm.fake;

import static dev.laneway.plugins.llm.fake.Json.object;

/** Decides whether a request is taken. It has the limits of the model, which each service words in its own way. */
final class Rules {
    private Rules() {}

    /** Throws the {@link Refusal} that the real service would send. */
    static void check(ModelRequest request, Host host) {
        knownModel(request, host);
        if (!request.body().path("stream").asBoolean(request.protocol() == Protocol.OLLAMA)) {
            throw refusal(request, host, 400, "The scripted model only streams.");
        }
        if (!host.knowsTools && !request.tools().isEmpty()) {
            throw noTools(request, host).unforeseeable();
        }
        switch (request.protocol()) {
            case OPENAI -> ChatRules.check(request, host);
            case RESPONSES -> ResponsesRules.check(request, host);
            case ANTHROPIC -> new AnthropicRules(request, host).check();
            case OLLAMA -> OllamaRules.check(request, host);
        }
        if (request.protocol() != Protocol.OLLAMA
                && host.window < Integer.MAX_VALUE
                && request.tokens() > host.window) {
            throw overflow(request, host).unforeseeable();
        }
    }

    static void knownModel(ModelRequest request, Host host) {
        String name = request.model();
        if (name.equals(ScriptedModel.UNKNOWN_MODEL)) {
            Refusal refusal = switch (request.protocol()) {
                case OPENAI, RESPONSES ->
                    Refusal.openAi(
                            404,
                            "The model `" + name + "` does not exist or you do not have access to it.",
                            null,
                            "model_not_found");
                case ANTHROPIC -> refusal(request, host, 404, "model: " + name);
                case OLLAMA -> refusal(request, host, 404, "model '" + name + "' not found");
            };
            throw refusal.unforeseeable();
        }
    }

    private static Refusal noTools(ModelRequest request, Host host) {
        return host.service == Service.OPENROUTER
                ? refusal(request, host, 404, "No endpoints found that support tool use. Try disabling \"subagent\".")
                : refusal(request, host, 400, request.model() + ":latest does not support tools");
    }

    private static Refusal overflow(ModelRequest request, Host host) {
        int tokens = request.tokens();
        int window = host.window;
        if (request.protocol() == Protocol.ANTHROPIC) {
            return refusal(request, host, 400, "prompt is too long: %d tokens > %d maximum".formatted(tokens, window));
        }
        if (request.protocol() == Protocol.RESPONSES) {
            return Refusal.openAi(
                    "Your input exceeds the context window of this model. Please adjust your input and try again.",
                    "input",
                    "context_length_exceeded");
        }
        String message = switch (host.service) {
            case GEMINI ->
                "The input token count (%d) exceeds the maximum number of tokens allowed (%d)."
                        .formatted(tokens, window);
            case XAI ->
                "This model's maximum prompt length is %d but the request contains %d tokens."
                        .formatted(window, tokens);
            case GROQ -> "Please reduce the length of the messages or completion.";
            case MISTRAL ->
                "Prompt contains %d tokens and 0 draft tokens, too large for model with %d maximum context length"
                        .formatted(tokens, window);
            case USUAL ->
                "request (%d tokens) exceeds the available context size (%d tokens), try increasing it"
                        .formatted(tokens, window);
            default ->
                "This model's maximum context length is %d tokens. However, your messages resulted in %d tokens."
                        .formatted(window, tokens);
        };
        return switch (host.service) {
            case OPENAI, AZURE -> Refusal.openAi(message, "messages", "context_length_exceeded");
            case USUAL ->
                new Refusal(
                        400,
                        object(
                                "error",
                                object("code", 400, "message", message, "type", "exceed_context_size_error")
                                        .put("n_prompt_tokens", tokens)
                                        .put("n_ctx", window)));
            default -> refusal(request, host, 400, message);
        };
    }

    private static Refusal refusal(ModelRequest request, Host host, int status, String message) {
        return Refusal.of(request.protocol(), host.service, status, message);
    }
}

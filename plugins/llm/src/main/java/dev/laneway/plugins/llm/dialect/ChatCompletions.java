package dev.laneway.plugins.llm.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.laneway.plugins.llm.config.Api;
import dev.laneway.plugins.llm.config.ApiKey;
import dev.laneway.plugins.llm.config.Endpoint;
import dev.laneway.plugins.llm.json.Json;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.openai.OpenAiStreamingChatModel;
import java.util.List;
import java.util.UUID;

/** OpenAI's Chat Completions, which most other services speak too, each with rules of its own. */
public final class ChatCompletions implements Dialect {
    /** What Google's documents give for a call that Gemini did not make itself. */
    private static final String NO_SIGNATURE = "skip_thought_signature_validator";

    private final StreamingChatModel model;
    private final Runnable onOllama;

    /**
     * Connects to nothing.
     *
     * @param onOllama called for each response that shows the server to be Ollama
     */
    public ChatCompletions(Endpoint endpoint, Runnable onOllama) {
        this.onOllama = onOllama;
        model = OpenAiStreamingChatModel.builder()
                .httpClientBuilder(new RequestWriter())
                .baseUrl(endpoint.baseUrl())
                .modelName(endpoint.model())
                .apiKey(endpoint.key().map(ApiKey::value).orElse(null))
                .build();
    }

    @Override
    public Request write(Prompt prompt) {
        Request request = RequestWriter.write(model, prompt);
        List<List<ObjectNode>> reasoning =
                prompt.has(Quirk.REFUSES_REASONING) ? List.of() : prompt.reasoning(Api.CHAT_COMPLETIONS);
        List<ObjectNode> own = ownMessages(request.body());
        for (int i = 0; i < reasoning.size(); i++) {
            for (ObjectNode fields : reasoning.get(i)) {
                restore(own.get(i), fields);
            }
        }
        adapt(request.body(), prompt);
        return request;
    }

    @Override
    public EventReader reader(StreamedAnswer answer) {
        return new ChatCompletionsReader(answer, onOllama);
    }

    @Override
    public boolean takesImagesInResults() {
        return false;
    }

    private static void restore(ObjectNode message, ObjectNode fields) {
        List<ObjectNode> calls = Json.objects(message.path("tool_calls"));
        List<ObjectNode> callFields = Json.objects(fields.path("tool_calls"));
        for (int i = 0; i < Math.min(calls.size(), callFields.size()); i++) {
            calls.get(i).setAll(callFields.get(i));
        }
        fields.remove("tool_calls");
        message.setAll(fields);
    }

    private static void adapt(ObjectNode body, Prompt prompt) {
        if (prompt.has(Quirk.NEEDS_MAX_COMPLETION_TOKENS) && body.has("max_tokens")) {
            body.set("max_completion_tokens", body.remove("max_tokens"));
        }
        if (prompt.has(Quirk.REFUSES_STREAM_OPTIONS)) {
            body.remove("stream_options");
        }
        if (prompt.has(Quirk.NEEDS_ASSISTANT_AFTER_TOOL)) {
            separateToolsFromUsers(body.withArrayProperty("messages"));
        }
        if (prompt.has(Quirk.NEEDS_SHORT_CALL_IDS)) {
            Json.objects(body.path("messages")).forEach(ChatCompletions::shortenIds);
        }
        for (ObjectNode message : ownMessages(body)) {
            if (prompt.has(Quirk.NEEDS_REASONING_EVERYWHERE) && !message.has("reasoning_content")) {
                message.put("reasoning_content", " ");
            }
            if (prompt.has(Quirk.NEEDS_SIGNATURE_EVERYWHERE)
                    && message.at("/tool_calls/0") instanceof ObjectNode first
                    && !first.has("extra_content")) {
                first.withObject("/extra_content/google").put("thought_signature", NO_SIGNATURE);
            }
        }
    }

    private static void separateToolsFromUsers(ArrayNode messages) {
        for (int i = messages.size() - 1; i > 0; i--) {
            if (hasRole("user", messages.get(i)) && hasRole("tool", messages.get(i - 1))) {
                messages.insertObject(i).put("role", "assistant").put("content", "[I have read the results.]");
            }
        }
    }

    private static void shortenIds(ObjectNode message) {
        Json.objects(message.path("tool_calls")).forEach(call -> shorten(call, "id"));
        shorten(message, "tool_call_id");
    }

    /** The same id always gives the same short one, so calls and results stay paired and the prefix stays cached. */
    private static void shorten(ObjectNode holder, String field) {
        String id = Json.text(holder.path(field));
        if (!id.isEmpty() && !id.matches("[A-Za-z0-9]{9}")) {
            String hash = UUID.nameUUIDFromBytes(id.getBytes(UTF_8)).toString();
            holder.put(field, hash.substring(hash.length() - 9));
        }
    }

    private static List<ObjectNode> ownMessages(ObjectNode body) {
        return Json.objects(body.path("messages")).stream()
                .filter(message -> hasRole("assistant", message))
                .toList();
    }

    private static boolean hasRole(String role, JsonNode message) {
        return role.equals(message.path("role").textValue());
    }
}

package dev.laneway.plugins.llm.dialect;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.laneway.plugins.llm.config.Api;
import dev.laneway.plugins.llm.config.ApiKey;
import dev.laneway.plugins.llm.config.Endpoint;
import dev.laneway.plugins.llm.json.Json;
import dev.langchain4j.model.anthropic.AnthropicStreamingChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import java.util.Iterator;
import java.util.List;

/** Anthropic's Messages. The system prompt is cached for all conversations, and each one's prefix as it grows. */
public final class AnthropicMessages implements Dialect {
    static final String CALL = "tool_use";

    private final StreamingChatModel cached;
    private final StreamingChatModel uncached;

    public AnthropicMessages(Endpoint endpoint) {
        var builder = AnthropicStreamingChatModel.builder()
                .httpClientBuilder(new RequestWriter())
                .baseUrl(endpoint.baseUrl())
                .modelName(endpoint.model())
                .apiKey(endpoint.key().map(ApiKey::value).orElse("none"));
        uncached = builder.build();
        cached = builder.cacheAutomatically(true).cacheSystemMessages(true).build();
    }

    @Override
    public Request write(Prompt prompt) {
        Request request = RequestWriter.write(prompt.has(Quirk.REFUSES_CACHE_CONTROL) ? uncached : cached, prompt);
        List<List<ObjectNode>> reasoning = prompt.reasoning(Api.ANTHROPIC_MESSAGES);
        if (reasoning.stream().allMatch(List::isEmpty)) {
            return request;
        }
        restore(request.body(), reasoning.iterator());
        if (!prompt.has(Quirk.BINDS_THINKING)) {
            return request;
        }
        request.body()
                .putObject("thinking")
                .put("type", "adaptive")
                .putObject("block_binding")
                .put("prefix_mismatch_behavior", "drop_block");
        return request.withHeader("anthropic-beta", "thinking-binding-controls-2026-08-01");
    }

    @Override
    public EventReader reader(StreamedAnswer answer) {
        return new AnthropicMessagesReader(answer);
    }

    @Override
    public boolean takesImagesInResults() {
        return true;
    }

    private static void restore(ObjectNode body, Iterator<List<ObjectNode>> reasoning) {
        for (ObjectNode message : Json.objects(body.path("messages"))) {
            List<ObjectNode> kept = "assistant".equals(message.path("role").textValue()) ? reasoning.next() : List.of();
            if (!kept.isEmpty()) {
                List<ObjectNode> written = Json.objects(message.path("content"));
                message.putArray("content").addAll(Reasoning.withCalls(kept, CALL, written));
            }
        }
    }
}

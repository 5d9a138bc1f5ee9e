package dev.laneway.plugins.llm.dialect;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.laneway.plugins.llm.config.Api;
import dev.laneway.plugins.llm.config.ApiKey;
import dev.laneway.plugins.llm.config.Endpoint;
import dev.laneway.plugins.llm.json.Json;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.openai.OpenAiResponsesStreamingChatModel;
import java.util.Iterator;
import java.util.List;

/** OpenAI's Responses. The server is asked to store nothing, so reasoning comes encrypted and goes back that way. */
public final class Responses implements Dialect {
    static final String CALL = "function_call";

    /** OpenAI refuses a lower limit. */
    static final int LEAST_OUTPUT_TOKENS = 16;

    private final StreamingChatModel model;

    public Responses(Endpoint endpoint) {
        model = OpenAiResponsesStreamingChatModel.builder()
                .httpClientBuilder(new RequestWriter())
                .baseUrl(endpoint.baseUrl())
                .modelName(endpoint.model())
                .apiKey(endpoint.key().map(ApiKey::value).orElse(null))
                .store(false)
                .include(List.of("reasoning.encrypted_content"))
                .build();
    }

    @Override
    public Request write(Prompt prompt) {
        int limit = prompt.outputTokens() == 0 ? 0 : Math.max(LEAST_OUTPUT_TOKENS, prompt.outputTokens());
        Request request =
                RequestWriter.write(model, new Prompt(prompt.messages(), prompt.tools(), limit, prompt.quirks()));
        if (prompt.has(Quirk.REFUSES_ENCRYPTED_REASONING)) {
            request.body().remove("include");
        }
        List<List<ObjectNode>> reasoning = prompt.reasoning(Api.RESPONSES);
        if (!reasoning.stream().allMatch(List::isEmpty)) {
            restore(request.body(), prompt.messages(), reasoning.iterator());
        }
        return request;
    }

    @Override
    public EventReader reader(StreamedAnswer answer) {
        return new ResponsesReader(answer);
    }

    @Override
    public boolean takesImagesInResults() {
        return true;
    }

    /** A message of the model's is one item for its text and one for each call. Any other message is one item. */
    private static void restore(ObjectNode body, List<ChatMessage> messages, Iterator<List<ObjectNode>> reasoning) {
        List<ObjectNode> written = Json.objects(body.path("input"));
        ArrayNode input = body.putArray("input");
        int next = 0;
        for (ChatMessage message : messages) {
            int count = 1;
            List<ObjectNode> kept = List.of();
            if (message instanceof AiMessage own) {
                count = (own.text() == null ? 0 : 1)
                        + own.toolExecutionRequests().size();
                kept = reasoning.next();
            }
            List<ObjectNode> items = written.subList(next, next + count);
            input.addAll(kept.isEmpty() ? items : Reasoning.withCalls(kept, CALL, items));
            next += count;
        }
    }
}

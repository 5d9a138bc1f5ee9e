package dev.laneway.plugins.llm.dialect;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.laneway.plugins.llm.config.Api;
import dev.laneway.plugins.llm.config.Endpoint;
import dev.laneway.plugins.llm.json.Json;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.ollama.OllamaStreamingChatModel;
import java.util.List;
import java.util.Map;

/** Ollama's own protocol, the only one through which it takes a window and can be told to cut nothing. */
public final class OllamaChat implements Dialect {
    private final StreamingChatModel model;

    /**
     * Connects to nothing.
     *
     * @param window the tokens of a request and its answer together
     */
    public OllamaChat(Endpoint endpoint, int window) {
        model = OllamaStreamingChatModel.builder()
                .httpClientBuilder(new RequestWriter())
                .baseUrl(endpoint.baseUrl())
                .modelName(endpoint.model())
                .customHeaders(headers(endpoint))
                .numCtx(window)
                .truncate(false)
                .build();
    }

    /** A local Ollama needs no key; its hosted service and proxies do. */
    public static Map<String, String> headers(Endpoint endpoint) {
        return endpoint.key()
                .map(key -> Map.of("Authorization", "Bearer " + key.value()))
                .orElse(Map.of());
    }

    @Override
    public Request write(Prompt prompt) {
        Request request = RequestWriter.write(model, prompt);
        ObjectNode body = request.body();
        // Otherwise an answer that fills the window pushes the beginning of the request out of it.
        body.put("shift", false);
        List<ObjectNode> written = Json.objects(body.path("messages"));
        for (int i = 0; i < written.size(); i++) {
            ChatMessage message = prompt.messages().get(i);
            if (message instanceof AiMessage own) {
                Reasoning.itemsOf(own, Api.OLLAMA_CHAT).forEach(written.get(i)::setAll);
            } else if (message instanceof ToolExecutionResultMessage result) {
                written.get(i).put("tool_name", result.toolName()).put("tool_call_id", result.id());
            }
        }
        addDefinitions(Json.objects(body.path("tools")), prompt.tools());
        return request;
    }

    @Override
    public EventReader reader(StreamedAnswer answer) {
        StringBuilder thinking = new StringBuilder();
        return new EventReader() {
            @Override
            public void read(JsonNode event) {
                JsonNode message = event.path("message");
                String thought = Json.text(message.path("thinking"));
                thinking.append(thought);
                answer.noteThinking(thought);
                answer.addText(Json.text(message.path("content")));
                for (JsonNode call : message.path("tool_calls")) {
                    JsonNode function = call.path("function");
                    answer.noteArguments(answer.addCall(Json.text(call.path("id")), Json.text(function.path("name")))
                            .addArguments(function.path("arguments")));
                }
                if (event.path("done").asBoolean()) {
                    answer.count(
                            event.path("prompt_eval_count").asLong(),
                            event.path("eval_count").asLong());
                    answer.stop(Json.text(event.path("done_reason")));
                    answer.stop("stop");
                }
            }

            @Override
            public void finish() {
                if (!thinking.isEmpty()) {
                    answer.keep(List.of(Json.object().put("thinking", thinking.toString())));
                }
            }
        };
    }

    @Override
    public boolean takesImagesInResults() {
        return false;
    }

    /** LangChain4j leaves them out, and the references to them in. */
    private static void addDefinitions(List<ObjectNode> written, List<ToolSpecification> tools) {
        for (int i = 0; i < tools.size(); i++) {
            ToolSpecification tool = tools.get(i);
            if (tool.parameters() != null && !tool.parameters().definitions().isEmpty()) {
                written.get(i)
                        .withObject("/function/parameters")
                        .set("$defs", Json.tree(tool.toJson()).at("/parameters/$defs"));
            }
        }
    }
}

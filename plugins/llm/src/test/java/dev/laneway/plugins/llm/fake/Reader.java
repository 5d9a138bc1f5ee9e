package dev.laneway.plugins.llm.fake;

import static dev.laneway.plugins.llm.fake.Json.ofType;
import static dev.laneway.plugins.llm.fake.Json.string;
import static java.util.stream.Collectors.joining;

import dev.laneway.plugins.llm.fake.ModelRequest.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Reads the conversation in a request of any dialect into the same messages. */
final class Reader {
    private Reader() {}

    static List<Message> messages(Protocol protocol, JsonNode body) {
        List<Message> messages = new ArrayList<>();
        for (JsonNode message : body.path(protocol == Protocol.RESPONSES ? "input" : "messages")) {
            if (!isSystem(message)) {
                switch (protocol) {
                    case OPENAI -> messages.add(chat(message));
                    case RESPONSES -> addItem(message, messages);
                    case ANTHROPIC -> addBlocks(message, messages);
                    case OLLAMA -> messages.add(ollama(message));
                }
            }
        }
        return messages;
    }

    static boolean isSystem(JsonNode message) {
        return List.of("system", "developer").contains(string(message, "role"));
    }

    static String text(JsonNode content) {
        return content.isString()
                ? content.asString()
                : ofType(content, "text", "input_text", "output_text")
                        .map(part -> string(part, "text"))
                        .collect(joining("\n"));
    }

    private static Message chat(JsonNode message) {
        JsonNode content = message.path("content");
        List<String> images = ofType(content, "image_url")
                .map(part -> string(part.path("image_url"), "url"))
                .toList();
        return new Message(
                string(message, "role"), text(content), images, calls(message), string(message, "tool_call_id"));
    }

    private static Message ollama(JsonNode message) {
        List<String> images = message.path("images")
                .valueStream()
                .map(JsonNode::asString)
                .map(data -> "data:" + Picture.typeOf(data) + ";base64," + data)
                .toList();
        return new Message(
                string(message, "role"),
                string(message, "content"),
                images,
                calls(message),
                string(message, "tool_call_id"));
    }

    private static List<ToolCall> calls(JsonNode message) {
        return message.path("tool_calls")
                .valueStream()
                .map(call -> call(string(call, "id"), call.path("function")))
                .toList();
    }

    private static ToolCall call(String id, JsonNode function) {
        JsonNode arguments = function.path("arguments");
        return new ToolCall(id, string(function, "name"), arguments.stringValue(arguments.toString()));
    }

    /** In Responses a call is an item of its own, which here joins the assistant's message before it. */
    private static void addItem(JsonNode item, List<Message> messages) {
        switch (Json.type(item)) {
            case "reasoning" -> {}
            case "function_call" -> {
                Message before =
                        !messages.isEmpty() && messages.getLast().role().equals("assistant")
                                ? messages.removeLast()
                                : new Message("assistant", "", List.of(), List.of(), "");
                List<ToolCall> calls = Stream.concat(
                                before.calls().stream(), Stream.of(call(string(item, "call_id"), item)))
                        .toList();
                messages.add(new Message("assistant", before.text(), List.of(), calls, ""));
            }
            case "function_call_output" -> messages.add(parts("tool", item.path("output"), string(item, "call_id")));
            default -> messages.add(parts(string(item, "role"), item.path("content"), ""));
        }
    }

    private static Message parts(String role, JsonNode content, String resultOf) {
        List<String> images = ofType(content, "input_image")
                .map(part -> string(part, "image_url"))
                .toList();
        return new Message(role, text(content), images, List.of(), resultOf);
    }

    /** Anthropic's results are blocks of a user's message, and here become messages of their own. */
    private static void addBlocks(JsonNode message, List<Message> messages) {
        JsonNode content = message.path("content");
        List<JsonNode> results = ofType(content, "tool_result").toList();
        for (JsonNode result : results) {
            messages.add(blocks("tool", result.path("content"), string(result, "tool_use_id")));
        }
        if (results.isEmpty() || results.size() < content.size()) {
            messages.add(blocks(string(message, "role"), content, ""));
        }
    }

    private static Message blocks(String role, JsonNode content, String resultOf) {
        List<String> images = ofType(content, "image")
                .map(block -> block.path("source"))
                .map(source -> "data:" + string(source, "media_type") + ";base64," + string(source, "data"))
                .toList();
        List<ToolCall> calls = ofType(content, "tool_use")
                .map(block -> new ToolCall(
                        string(block, "id"),
                        string(block, "name"),
                        block.path("input").toString()))
                .toList();
        return new Message(role, text(content), images, calls, resultOf);
    }
}

package dev.laneway.plugins.llm.fake;

import static dev.laneway.plugins.llm.fake.Json.string;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/**
 * A request as it arrived, with views that read the same for every dialect. The runtime puts a line with the date and
 * the sender's name before each message; only the views named "raw" show those.
 *
 * @param headers by lower-case name
 */
public record ModelRequest(Protocol protocol, Map<String, String> headers, JsonNode body) {
    private static final Pattern ENVELOPE = Pattern.compile(
            "^\\[\\w+day \\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d [^]\\n]+]\\n(\\[[^]\\n]*] )?", Pattern.MULTILINE);

    public String model() {
        return string(body, "model");
    }

    public String systemPrompt() {
        JsonNode first =
                body.path(protocol == Protocol.RESPONSES ? "input" : "messages").path(0);
        JsonNode ownField = body.path(protocol == Protocol.RESPONSES ? "instructions" : "system");
        return Reader.text(Reader.isSystem(first) ? first.path("content") : ownField);
    }

    public Optional<String> apiKey() {
        return protocol == Protocol.ANTHROPIC
                ? Optional.ofNullable(headers.get("x-api-key"))
                : Optional.ofNullable(headers.get("authorization")).map(value -> value.replaceFirst("^Bearer ", ""));
    }

    /** The limit on the answer, or 0 if there is none. */
    public int maxOutputTokens() {
        return body.at(
                        switch (protocol) {
                            case OPENAI -> body.has("max_tokens") ? "/max_tokens" : "/max_completion_tokens";
                            case RESPONSES -> "/max_output_tokens";
                            case ANTHROPIC -> "/max_tokens";
                            case OLLAMA -> "/options/num_predict";
                        })
                .asInt(0);
    }

    /** The JSON schema of each tool on offer, by its name. */
    public Map<String, JsonNode> tools() {
        Map<String, JsonNode> tools = new LinkedHashMap<>();
        for (JsonNode tool : body.path("tools")) {
            switch (protocol) {
                case OPENAI, OLLAMA ->
                    tools.put(string(tool.path("function"), "name"), tool.at("/function/parameters"));
                case RESPONSES -> tools.put(string(tool, "name"), tool.path("parameters"));
                case ANTHROPIC -> tools.put(string(tool, "name"), tool.path("input_schema"));
            }
        }
        return tools;
    }

    /** The conversation without the system prompt. Each tool result is a message of its own. */
    public List<Message> messages() {
        return rawMessages().stream().map(Message::withoutEnvelopes).toList();
    }

    public List<Message> rawMessages() {
        return Reader.messages(protocol, body);
    }

    /** One "role: text" for each message; tool calls read "assistant: text -> name arguments". */
    public List<String> transcript() {
        return messages().stream().map(Message::toString).toList();
    }

    public List<String> rawTranscript() {
        return rawMessages().stream().map(Message::toString).toList();
    }

    /** What users have written since the model last spoke. */
    public String freshInput() {
        return ENVELOPE.matcher(rawFreshInput()).replaceAll("");
    }

    public String rawFreshInput() {
        return rawMessages().reversed().stream()
                .takeWhile(message -> message.role().equals("user"))
                .map(Message::text)
                .reduce((later, earlier) -> earlier + "\n\n" + later)
                .orElse("");
    }

    /** Whether the runtime asks for a summary of the history, and not for an answer. */
    public boolean asksForSummary() {
        return body.path("tools").isEmpty() && rawFreshInput().contains("Summarise the conversation");
    }

    /** Every image, as a data URL. */
    public List<String> images() {
        return rawMessages().stream()
                .flatMap(message -> message.images().stream())
                .toList();
    }

    /** The size by which the scripted model's window goes: a token for four characters, and 1,000 for an image. */
    public int tokens() {
        int characters = systemPrompt().length() + body.path("tools").toString().length();
        for (Message message : rawMessages()) {
            characters += message.toString().length() + 4000 * message.images().size();
        }
        return characters / 4;
    }

    /**
     * One message.
     *
     * @param role user, assistant or tool
     * @param resultOf for a tool's message, the id of its call
     */
    public record Message(String role, String text, List<String> images, List<ToolCall> calls, String resultOf) {
        private Message withoutEnvelopes() {
            return role.equals("user")
                    ? new Message(role, ENVELOPE.matcher(text).replaceAll(""), images, calls, resultOf)
                    : this;
        }

        @Override
        public String toString() {
            return (role + ": " + text).strip()
                    + calls.stream()
                            .map(call -> " -> " + call.name() + " " + call.arguments())
                            .collect(Collectors.joining());
        }
    }
}

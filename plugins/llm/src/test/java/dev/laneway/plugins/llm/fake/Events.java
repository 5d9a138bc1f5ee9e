package dev.laneway.plugins.llm.fake;

import tools.jackson.databind.JsonNode;

/** The stream of one answer in one dialect. Each method gives the text to send next, which may be empty. */
interface Events {
    static Events of(ModelRequest request, Host host) {
        return switch (request.protocol()) {
            case OPENAI -> new ChatEvents(request, host);
            case RESPONSES -> new ResponsesEvents(request, host);
            case ANTHROPIC -> new AnthropicEvents(request, host);
            case OLLAMA -> new OllamaEvents(request);
        };
    }

    /** A server-sent event that is named after its type. */
    static String named(JsonNode event) {
        return "event: " + Json.type(event) + "\ndata: " + event + "\n\n";
    }

    String start();

    String text(String text);

    /** Begins a thought, or goes on with the open one. */
    String thought(String text);

    /** Ends the open thought, with its signature where the dialect has one. */
    String endThought();

    /** Reasoning that is given out only in encrypted form. */
    String hiddenThought();

    /** Begins a call, with as much of its arguments as it has. */
    String call(ToolCall call);

    /** More arguments for the open call. */
    String arguments(String text);

    String end(Ending ending);

    String error(String message);

    /** Why an answer ends. */
    enum Ending {
        ANSWERED,
        CALLED_TOOLS,
        OUTPUT_LIMIT,
        WINDOW_FULL,
        WITHHELD,
        PAUSED
    }
}

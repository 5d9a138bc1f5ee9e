package ${package};

import dev.laneway.sdk.tool.*;
import java.util.regex.Pattern;

/** Counts words, which models do badly. */
public final class WordCount implements Tool {
    private static final Pattern WORD = Pattern.compile("(?U)\\S+");

    @Override
    public String description() {
        return "Counts the words of a text exactly.";
    }

    @Override
    public String inputSchema() {
        return """
                {"type": "object", "required": ["text"], "properties": {"text": {"type": "string"}}}""";
    }

    /** It may block. {@code call.caller()} says for whom it runs, and {@code call.ask} asks that person. */
    @Override
    public ToolResult call(ToolCall call) {
        // A model wrote the arguments, so they may not fit the schema.
        if (!(call.arguments().get("text") instanceof String text)) {
            return ToolResult.error("Give the text to count as \"text\".");
        }
        return ToolResult.of("Words: " + WORD.matcher(text).results().count());
    }
}

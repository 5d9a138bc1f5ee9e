package dev.laneway.plugins.llm.tool;

import com.fasterxml.jackson.databind.JsonNode;
import dev.laneway.plugins.llm.history.Tokens;
import dev.laneway.sdk.runtime.Turn;
import dev.laneway.sdk.tool.ToolResult;
import dev.langchain4j.agent.tool.ToolSpecification;
import java.util.Map;
import java.util.function.UnaryOperator;

/** What a server or a plugin says about its tool, in a form that every provider takes. */
public final class Description {
    /** Every request describes every tool, so one that fills the context would fail them all. */
    private static final int MAX_TOKENS = 25_000;

    private final ToolSpecification specification;
    private final Parameters parameters;
    private final int tokens;

    private Description(ToolSpecification specification, Parameters parameters) {
        this.specification = specification;
        this.parameters = parameters;
        tokens = Tokens.estimate(specification.toJson());
    }

    /** The operator {@code redact} makes the text and the schema fit for the model. */
    public static Description of(String name, String text, JsonNode inputSchema, UnaryOperator<String> redact)
            throws UnusableTool {
        Parameters parameters = Parameters.of(inputSchema, redact);
        String whole = (text + "\n" + parameters.note()).strip();
        Description description = new Description(
                ToolSpecification.builder()
                        .name(ToolNames.acceptable(name))
                        .description(whole.isEmpty() ? null : redact.apply(whole))
                        .parameters(parameters.schema())
                        .build(),
                parameters);
        if (description.tokens > MAX_TOKENS) {
            throw new UnusableTool("describing it takes over " + MAX_TOKENS + " tokens");
        }
        return description;
    }

    public Tool with(Call call) {
        return new Tool(specification, tokens, (arguments, turn) -> call.make(parameters.forServer(arguments), turn));
    }

    /** Calls the tool, with the arguments under the names that its own schema has. */
    @FunctionalInterface
    public interface Call {
        ToolResult make(Map<String, Object> arguments, Turn turn) throws InterruptedException;
    }
}

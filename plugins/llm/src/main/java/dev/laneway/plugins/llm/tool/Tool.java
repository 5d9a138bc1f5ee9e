package dev.laneway.plugins.llm.tool;

import dev.laneway.plugins.llm.history.Tokens;
import dev.laneway.sdk.runtime.Turn;
import dev.laneway.sdk.tool.ToolResult;
import dev.langchain4j.agent.tool.ToolSpecification;
import java.io.IOException;

/**
 * Something that the model can call.
 *
 * @param tokens what describing it adds to a request
 */
public record Tool(ToolSpecification specification, int tokens, Action action) {
    public Tool(ToolSpecification specification, Action action) {
        this(specification, Tokens.estimate(specification.toJson()), action);
    }

    /** Makes a call on the run's thread. An interrupt cancels it. */
    @FunctionalInterface
    public interface Action {
        /**
         * Returns what the tool gave.
         *
         * @param arguments a JSON object
         * @throws IOException if it gave nothing, with a message for the model
         */
        ToolResult call(String arguments, Turn turn) throws IOException, InterruptedException;
    }
}

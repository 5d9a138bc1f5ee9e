package dev.laneway.sdk.runtime;

import dev.laneway.sdk.tool.ToolResult;

/** A plugin's tool, as a runtime sees it during one turn. The engine and the test kit implement this; plugins do not. */
public interface OfferedTool {
    /** The id of the tool's extension. */
    String name();

    String description();

    /** The text of a JSON Schema of the type {@code object}. */
    String inputSchema();

    /**
     * Calls it for the turn's sender, and blocks until it has ended. Arguments that are no JSON object, and a tool that
     * throws or overruns, give a result that is an error. So does a call that needs a person's approval and does not get
     * it. The runtime reports the {@link Turn#toolCall} itself.
     */
    ToolResult call(String argumentsJson) throws InterruptedException;
}

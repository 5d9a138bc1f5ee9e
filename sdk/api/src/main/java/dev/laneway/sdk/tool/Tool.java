package dev.laneway.sdk.tool;

import java.time.Duration;

/**
 * Something that an agent can call, under the extension's id. Every runtime that asks for tools is offered it.
 *
 * <ul>
 *   <li><b>TOOL-1</b> {@link #description} is not blank, and {@link #inputSchema} is a JSON Schema of the type
 *       {@code object}. Neither changes.
 *   <li><b>TOOL-2</b> A model wrote the arguments, so they may not fit the schema. Such a call gets a result that is an
 *       error, and says what is wrong.
 *   <li><b>TOOL-3</b> It may be called for many people at the same time.
 *   <li><b>TOOL-4</b> A call ends soon after its thread is interrupted.
 * </ul>
 */
public interface Tool {
    /** How long the engine waits for a call, not counting the wait for the answer to a question. */
    Duration TIME_LIMIT = Duration.ofMinutes(5);

    /** What it does and when to call it, for the model. Read once. */
    String description();

    /** The arguments, as the text of a JSON Schema. Read once. */
    default String inputSchema() {
        return "{\"type\":\"object\",\"properties\":{}}";
    }

    /**
     * Called on a virtual thread, and may block for up to {@link #TIME_LIMIT}. An abort interrupts that thread.
     *
     * @throws Exception the model learns only that the tool failed, and the log has the cause
     */
    ToolResult call(ToolCall call) throws Exception;
}

package dev.laneway.plugins.llm;

import dev.laneway.sdk.tool.Tool;
import dev.laneway.sdk.tool.ToolCall;
import dev.laneway.sdk.tool.ToolResult;

/** A plugin's tool, made from a lambda. */
record TestTool(String inputSchema, Action action) implements Tool {
    TestTool(Action action) {
        this("{\"type\":\"object\"}", action);
    }

    @Override
    public String description() {
        return "Does what the test needs.";
    }

    @Override
    public ToolResult call(ToolCall call) throws Exception {
        return action.call(call);
    }

    interface Action {
        ToolResult call(ToolCall call) throws Exception;
    }
}

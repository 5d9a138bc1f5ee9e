package dev.laneway.testkit;

import static java.util.Objects.requireNonNull;

import dev.laneway.sdk.Caller;
import dev.laneway.sdk.runtime.OfferedTool;
import dev.laneway.sdk.runtime.Turn;
import dev.laneway.sdk.tool.Tool;
import dev.laneway.sdk.tool.ToolResult;

/** A tool as the run of a {@link FakeTurn} sees it. It is called on the run's own thread, with no time limit. */
record FakeOfferedTool(String name, Tool tool, Caller caller, Turn turn) implements OfferedTool {
    @Override
    public String description() {
        return tool.description();
    }

    @Override
    public String inputSchema() {
        return tool.inputSchema();
    }

    @Override
    public ToolResult call(String argumentsJson) throws InterruptedException {
        Monitor.checkInterrupt();
        FakeToolCall call;
        try {
            call = FakeToolCall.of(argumentsJson).from(caller).askingThrough(turn::ask);
        } catch (IllegalArgumentException malformed) {
            return ToolResult.error("The arguments are not a JSON object.");
        }
        try {
            return requireNonNull(tool.call(call));
        } catch (InterruptedException interrupt) {
            throw interrupt;
        } catch (Exception failure) {
            return ToolResult.error("The tool " + name + " failed.");
        }
    }
}

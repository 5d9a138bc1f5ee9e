package dev.laneway.plugins.llm.tool;

import com.fasterxml.jackson.databind.JsonNode;
import dev.laneway.plugins.llm.json.Json;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.Subagents.SpawnResult;
import dev.laneway.sdk.runtime.Turn;
import dev.laneway.sdk.tool.ToolResult;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Lets the model hand a task to a subagent. The engine bounds how many run, and how deep they nest. */
public final class SubagentTool implements ToolSource {
    private final List<Tool> tools = List.of(new Tool(
            ToolSpecification.builder()
                    .name(name())
                    .description(
                            "Hands a long, self-contained task to another agent that has your tools but has not seen this conversation. It works in the background, and its result comes later as a message.")
                    .parameters(JsonObjectSchema.builder()
                            .addStringProperty("task", "The task, with all that is needed to do it.")
                            .addBooleanProperty("wait", "Wait for the result instead. Default: false.")
                            .required("task")
                            .build())
                    .build(),
            (arguments, turn) -> ToolResult.of(call(arguments, turn))));

    @Override
    public String name() {
        return "subagent";
    }

    @Override
    public Optional<List<Tool>> tools() {
        return Optional.of(tools);
    }

    private String call(String arguments, Turn turn) throws IOException, InterruptedException {
        JsonNode given = Json.tree(arguments);
        String task = given.path("task").asText("");
        if (task.isBlank()) {
            throw new IOException("The argument \"task\" must say what the subagent is to do.");
        }
        if (given.path("wait").asBoolean()) {
            return switch (turn.subagents().ask(task)) {
                case RunResult.Answered(String text) -> text;
                case RunResult.Failed(String reason) -> throw new IOException("The subagent failed: " + reason);
            };
        }
        return switch (turn.subagents().spawn(task)) {
            case SpawnResult.Started(String id) ->
                "Started as task " + id + ". Its result will come as a message; do not wait for it.";
            case SpawnResult.Refused(String reason) -> throw new IOException("No subagent was started: " + reason);
        };
    }
}

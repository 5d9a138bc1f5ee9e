package dev.laneway.plugins.codex;

import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.runtime.AgentTools;
import dev.laneway.sdk.runtime.SendFileTool;
import dev.laneway.sdk.runtime.Turn;
import dev.laneway.sdk.runtime.WorkspaceFiles;
import dev.laneway.sdk.tool.ToolResult;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The tools that Laneway adds to Codex's own. Codex learns them when a thread starts, and asks for each call. */
final class DynamicTools {
    static final String CALL_METHOD = "item/tool/call";

    /** Codex takes a name that one of its own tools has, and each release may have more of those. */
    private static final String PREFIX = "laneway_";

    private final AgentTools tools;

    DynamicTools(Turn turn, WorkspaceFiles workspace) {
        tools = new AgentTools(turn, workspace, PREFIX);
    }

    List<Specification> specifications() {
        return tools.byName().entrySet().stream()
                .map(tool -> new Specification(
                        "function",
                        tool.getKey(),
                        tool.getValue().description(),
                        JsonMapper.shared().readTree(tool.getValue().inputSchema())))
                .toList();
    }

    /** Makes the call on the run's thread, and answers Codex however it ends. */
    void call(Event.ToolCalled request, ReplyWriter writer) throws InterruptedException {
        String name = request.parameters().path("tool").asString("");
        boolean sendsFile = name.equals(SendFileTool.NAME);
        ToolResult result = AgentTools.INTERRUPTED;
        try {
            if (sendsFile) {
                writer.withdrawPreview();
            }
            result = tools.call(name, request.parameters().path("arguments").toString());
        } finally {
            answer(request, result);
        }
        if (sendsFile && !result.isError()) {
            writer.sentWithFile();
        }
    }

    static void refuse(Event.ToolCalled request) {
        answer(request, AgentTools.TURN_IS_OVER);
    }

    private static void answer(Event.ToolCalled request, ToolResult result) {
        List<Map<String, String>> items = new ArrayList<>();
        items.add(Map.of("type", "inputText", "text", result.text()));
        try {
            for (Attachment image : result.files()) {
                items.add(Map.of("type", "inputImage", "imageUrl", Delivery.dataUrl(image)));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        request.answer().accept(Map.of("contentItems", items, "success", !result.isError()));
    }

    /** A tool, as {@code thread/start} takes it. */
    record Specification(String type, String name, String description, JsonNode inputSchema) {
        /** Codex refuses a whole thread for one schema that it cannot read. */
        boolean isBlamedBy(Refusal refusal) {
            return refusal.detail().contains("input schema is not supported for " + name + ":");
        }
    }
}

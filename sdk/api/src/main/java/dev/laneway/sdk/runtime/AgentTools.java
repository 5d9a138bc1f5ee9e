package dev.laneway.sdk.runtime;

import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.tool.ToolResult;
import java.io.IOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What one turn offers an agent that is a program with tools of its own: {@link SendFileTool} and the plugins' tools. Any
 * thread may call these methods.
 */
public final class AgentTools {
    /** The answer to a call that was cut. */
    public static final ToolResult INTERRUPTED =
            ToolResult.error("The call was interrupted. It may have taken effect, in whole or in part.");

    /** The answer to a call that comes when no turn is running. */
    public static final ToolResult TURN_IS_OVER = ToolResult.error("The call was not made, because its turn is over.");

    /** A provider allows 64 characters, and an agent may put its own prefix, such as {@code mcp__laneway__}, first. */
    private static final int LONGEST_NAME = 48;

    private static final Set<String> SHOWN_TYPES = Set.of("image/png", "image/jpeg", "image/gif", "image/webp");

    /** Five megabytes in Base64. A provider refuses more, and would do so in each later turn of the agent's history. */
    private static final int MOST_SHOWN_BYTES = 3_750_000;

    private final SendFileTool files;
    private final Map<String, OfferedTool> tools = new LinkedHashMap<>();

    /** The prefix goes before the name of each plugin's tool, to keep it apart from the agent's own. */
    public AgentTools(Turn turn, WorkspaceFiles workspace, String prefix) {
        files = SendFileTool.of(turn, workspace);
        tools.put(files.name(), files);
        for (OfferedTool tool : turn.tools()) {
            String name = prefix + tool.name();
            boolean isPlain = name.length() <= LONGEST_NAME && name.matches("[A-Za-z0-9_-]+");
            // An agent remembers the names, so one must not pass to another tool when plugins come and go.
            tools.put(isPlain && !name.equals(files.name()) ? name : withHash(name), tool);
        }
    }

    /** The tools in a fixed order, under names that providers allow. Call them through {@link #call}. */
    public Map<String, OfferedTool> byName() {
        return Collections.unmodifiableMap(tools);
    }

    /**
     * Makes a call, and blocks until it has ended. The caller reports the {@link Turn#toolCall}.
     *
     * @return a result whose text names each file that the tool gave, and whose files are the images to show the model.
     *     Those are in memory.
     */
    public ToolResult call(String name, String argumentsJson) throws InterruptedException {
        OfferedTool tool = tools.get(name);
        if (tool == null) {
            return ToolResult.error("There is no tool called " + name + ". Its plugin may have been removed.");
        }
        ToolResult result = files.keepFiles(tool.call(argumentsJson));
        List<Attachment> images =
                result.files().stream().filter(AgentTools::canBeShown).toList();
        String text =
                result.text().isBlank() ? (result.isError() ? "[No reason given.]" : "[No output.]") : result.text();
        return new ToolResult(text, images, result.isError());
    }

    private static String withHash(String name) {
        String plain = name.replaceAll("[^A-Za-z0-9_-]", "_");
        return plain.substring(0, Math.min(plain.length(), LONGEST_NAME - 9)) + "_%08x".formatted(name.hashCode());
    }

    private static boolean canBeShown(Attachment file) {
        try {
            return SHOWN_TYPES.contains(file.mediaType()) && file.bytes().length <= MOST_SHOWN_BYTES;
        } catch (IOException e) {
            return false;
        }
    }
}

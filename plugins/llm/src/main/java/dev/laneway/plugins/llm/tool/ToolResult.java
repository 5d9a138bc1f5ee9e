package dev.laneway.plugins.llm.tool;

import dev.laneway.sdk.Attachment;
import java.util.List;

/**
 * What a call gave. A failure is a result too, which the model can act on.
 *
 * @param text may be empty, and may be far longer than a model can read
 * @param images as the tool declared them; nobody has checked their bytes
 */
public record ToolResult(String text, List<Attachment> images, boolean failed) {
    public ToolResult {
        images = List.copyOf(images);
    }

    public static ToolResult of(String text) {
        return new ToolResult(text, List.of(), false);
    }

    public static ToolResult failure(String reason) {
        return new ToolResult(reason, List.of(), true);
    }
}

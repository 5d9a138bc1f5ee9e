package dev.laneway.sdk.tool;

import static java.util.Objects.requireNonNull;

import dev.laneway.sdk.Attachment;
import java.util.List;

/**
 * What a tool gives the model.
 *
 * @param files what it made. The agent may send them to the chat.
 */
public record ToolResult(String text, List<Attachment> files, boolean isError) {
    public ToolResult {
        requireNonNull(text, "text");
        files = List.copyOf(files);
    }

    public static ToolResult of(String text, Attachment... files) {
        return new ToolResult(text, List.of(files), false);
    }

    public static ToolResult error(String text) {
        return new ToolResult(text, List.of(), true);
    }
}

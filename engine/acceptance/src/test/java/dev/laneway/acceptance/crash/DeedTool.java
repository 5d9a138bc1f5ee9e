package dev.laneway.acceptance.crash;

import dev.laneway.sdk.tool.Tool;
import dev.laneway.sdk.tool.ToolCall;
import dev.laneway.sdk.tool.ToolResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** A plugin's tool with an effect that outlasts a kill: it adds a line to a file outside the home. */
public final class DeedTool implements Tool {
    static final String ID = "deed";
    static final String RECORD = "CAMPAIGN_DEEDS";

    @Override
    public String description() {
        return "Does something that cannot be undone.";
    }

    @Override
    public ToolResult call(ToolCall call) throws IOException {
        Files.writeString(
                Path.of(String.valueOf(System.getenv(RECORD))),
                call.arguments().get("name") + "\n",
                StandardOpenOption.APPEND);
        return ToolResult.of("Done.");
    }
}

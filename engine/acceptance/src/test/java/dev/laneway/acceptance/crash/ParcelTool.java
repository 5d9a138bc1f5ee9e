package dev.laneway.acceptance.crash;

import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.tool.Tool;
import dev.laneway.sdk.tool.ToolCall;
import dev.laneway.sdk.tool.ToolResult;
import java.util.Random;
import java.util.UUID;

/** A plugin's tool that makes a file, whose bytes follow from its name. */
public final class ParcelTool implements Tool {
    static final String ID = "parcel";

    /** Differs for each class loader, so the model sees that the jar was replaced. */
    private static final UUID EDITION = UUID.randomUUID();

    static byte[] content(String name) {
        Random random = new Random(name.hashCode());
        byte[] content = new byte[1 + random.nextInt(100_000)];
        random.nextBytes(content);
        return content;
    }

    @Override
    public String description() {
        return "Makes a file. Edition " + EDITION;
    }

    @Override
    public ToolResult call(ToolCall call) {
        String name = String.valueOf(call.arguments().get("name"));
        return ToolResult.of("", Attachment.of(name, "application/pdf", content(name)));
    }
}

package dev.laneway.plugins.acp;

import com.agentclientprotocol.sdk.spec.AcpSchema.ContentBlock;
import com.agentclientprotocol.sdk.spec.AcpSchema.ImageContent;
import com.agentclientprotocol.sdk.spec.AcpSchema.TextContent;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.runtime.Quoting;
import dev.laneway.sdk.runtime.Turn;
import dev.laneway.sdk.runtime.TurnMessage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/** Turns messages into a prompt. */
final class Prompts {
    private Prompts() {}

    static List<ContentBlock> of(Turn turn, boolean takesImages) throws IOException {
        List<ContentBlock> blocks = new ArrayList<>();
        String text = turn.prompt();
        // An agent runs a leading slash as a command of its own, such as /logout, which is not a sender's to give.
        blocks.add(new TextContent(text.matches("(?sU)[\\s\\uFEFF]*/.*") ? "Message: " + text : text));
        for (TurnMessage message : turn.messages()) {
            for (Attachment attachment : message.attachments()) {
                blocks.add(blockOf(attachment, takesImages));
            }
        }
        if (text.isBlank() && blocks.size() > 1) {
            blocks.removeFirst();
        }
        return blocks;
    }

    private static ContentBlock blockOf(Attachment attachment, boolean takesImages) throws IOException {
        try {
            if (attachment.isImage() && takesImages) {
                String content = Base64.getEncoder().encodeToString(attachment.bytes());
                return new ImageContent("image", content, attachment.mediaType(), null, null, null);
            }
            return new TextContent(attachment
                    .text()
                    .map(content -> "Attached file " + attachment + ":\n" + Quoting.of(content))
                    .orElse("The attached file " + attachment + " cannot be shown to you."));
        } catch (IOException e) {
            throw new IOException("an attachment could not be read", e);
        }
    }
}

package dev.laneway.plugins.signal.fake;

import dev.laneway.jsonrpc.fake.Call;
import dev.laneway.sdk.Attachment;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/**
 * A message of the bot's, as the apps show it now.
 *
 * @param timestamp that of its latest edit
 * @param file the file that it carries, if any
 */
public record BotMessage(long timestamp, int edits, Call call, Optional<Attachment> file) {
    public String text() {
        return call.text("message");
    }

    public List<String> styles() {
        return call.parameters()
                .path("textStyle")
                .valueStream()
                .map(JsonNode::asString)
                .toList();
    }
}

package dev.laneway.examples.bridge;

import dev.laneway.sdk.Route;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.InboundMessage;
import java.io.ByteArrayInputStream;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Reads what the chat service posts. An update that lacks a member throws, and the engine sets it aside. */
final class Updates {
    private Updates() {}

    static List<ChannelEvent> read(JsonNode update) {
        return switch (text(update, "type")) {
            case "message" -> List.of(message(update));
            case "press" ->
                List.of(builder(update, true).text(text(update, "command")).build());
            case "edit" -> List.of(new ChannelEvent.Edited(message(update)));
            case "delete" ->
                List.of(new ChannelEvent.Deleted(Route.DEFAULT_ACCOUNT, text(update, "chat"), text(update, "id")));
            case "undelivered" -> List.of(sendFailed(update));
            default -> List.of();
        };
    }

    private static InboundMessage message(JsonNode update) {
        InboundMessage.Builder message =
                builder(update, update.path("mentioned").asBoolean(false));
        message.text(update.path("text").asString(""));
        optional(update, "time").map(Instant::parse).ifPresent(message::sentAt);
        optional(update, "forwardedFrom").ifPresent(message::forwardedFrom);
        optional(update, "verifiedEmail").ifPresent(message::senderAlias);
        optional(update, "language").ifPresent(language -> message.attribute("language", language));
        optional(update, "replyTo").ifPresent(id -> message.quote(new InboundMessage.Quote("", "", id, List.of())));
        for (JsonNode file : update.path("files")) {
            byte[] data = file.required("data").binaryValue();
            message.file(
                    text(file, "name"), text(file, "mediaType"), data.length, () -> new ByteArrayInputStream(data));
        }
        return message.build();
    }

    private static InboundMessage.Builder builder(JsonNode update, boolean addressed) {
        String from = text(update, "from");
        Sender sender = new Sender(from, optional(update, "name").orElse(from));
        return update.path("group").asBoolean(false)
                ? InboundMessage.group(text(update, "id"), text(update, "chat"), sender, addressed)
                : InboundMessage.direct(text(update, "id"), text(update, "chat"), sender);
    }

    private static ChannelEvent sendFailed(JsonNode update) {
        Post.Reference post = JsonMapper.shared().treeToValue(update.required("reference"), Post.Reference.class);
        return new ChannelEvent.SendFailed(post.route(), post.key(), text(update, "reason"));
    }

    private static String text(JsonNode node, String member) {
        return optional(node, member).orElseThrow(() -> new IllegalArgumentException("An update lacks its " + member));
    }

    private static Optional<String> optional(JsonNode node, String member) {
        return node.path(member).stringValueOpt();
    }
}

package dev.laneway.plugins.slack;

import static java.util.Objects.requireNonNullElse;

import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.BotChannel;
import dev.laneway.sdk.channel.Button;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.PlatformException;
import dev.laneway.sdk.channel.ReceiptChannel.Receipt;
import dev.laneway.sdk.channel.SendResult;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Everything that the bot does in a chat: messages, edits, files, a thread's status and reactions. */
final class MessageWriter implements BotChannel.Writer {
    private static final Map<Receipt, String> REACTIONS = Map.of(Receipt.WAITING, "eyes", Receipt.STEERED, "+1");

    private final WebApi api;

    MessageWriter(WebApi api) {
        this.api = api;
    }

    @Override
    public String send(OutboundMessage message) throws PlatformException, InterruptedException {
        Map<String, String> arguments = content(message);
        arguments.put("thread_ts", thread(message.route()));
        // For a link's preview, Slack would fetch whatever address a model has written.
        arguments.put("unfurl_links", "false");
        arguments.put("unfurl_media", "false");
        return api.call("chat.postMessage", arguments).text("ts");
    }

    @Override
    public String edit(String messageId, OutboundMessage message) throws PlatformException, InterruptedException {
        Map<String, String> arguments = content(message);
        arguments.put("ts", messageId);
        // Slack keeps the old blocks unless it is given others.
        arguments.putIfAbsent("blocks", "[]");
        api.call("chat.update", arguments);
        return messageId;
    }

    @Override
    public String upload(Route route, String name, byte[] content, String idempotencyKey)
            throws IOException, InterruptedException {
        Json place;
        try {
            place = api.call(
                    "files.getUploadURLExternal", Map.of("filename", name, "length", String.valueOf(content.length)));
            api.upload(place.text("upload_url"), content);
        } catch (PlatformException failure) {
            // Only the last call shows the file, so until then nothing is in doubt.
            throw failure.asSendResult() instanceof SendResult.Unknown
                    ? new IOException(failure.getMessage())
                    : failure;
        }
        String files = Json.write(List.of(Map.of("id", place.text("file_id"), "title", name)));
        api.call(
                "files.completeUploadExternal",
                Map.of("files", files, "channel_id", route.chat(), "thread_ts", thread(route)));
        return place.text("file_id");
    }

    /** Slack has no indicator for a bot outside a thread. */
    @Override
    public void typing(Route route) throws PlatformException, InterruptedException {
        if (route.thread() != null) {
            api.call(
                    "assistant.threads.setStatus",
                    Map.of("channel_id", route.chat(), "thread_ts", thread(route), "status", "is working..."));
        }
    }

    // Reactions add up, and which one is there is not known after a restart, so every other one is taken away.
    @Override
    public void mark(Route route, String messageId, Receipt receipt) throws PlatformException, InterruptedException {
        if (!messageId.matches("[\\d.]+")) {
            return;
        }
        for (Map.Entry<Receipt, String> reaction : REACTIONS.entrySet()) {
            try {
                api.call(
                        reaction.getKey() == receipt ? "reactions.add" : "reactions.remove",
                        Map.of("channel", route.chat(), "timestamp", messageId, "name", reaction.getValue()));
            } catch (SlackException failure) {
                if (!Set.of("already_reacted", "no_reaction").contains(failure.error())) {
                    throw failure;
                }
            }
        }
    }

    // Without "parse" and "verbatim", Slack would make a mention of a plain @channel in an edit and in a section.
    private static Map<String, String> content(OutboundMessage message) {
        String text = Mrkdwn.of(message.text());
        Map<String, String> arguments =
                new HashMap<>(Map.of("channel", message.route().chat(), "text", text, "parse", "none"));
        if (!message.buttons().isEmpty()) {
            List<Button> buttons = message.buttons();
            List<Object> elements = IntStream.range(0, buttons.size())
                    .mapToObj(index -> button(index, buttons.get(index)))
                    .toList();
            arguments.put(
                    "blocks",
                    Json.write(List.of(
                            Map.of("type", "section", "text", Map.of("type", "mrkdwn", "text", text, "verbatim", true)),
                            Map.of("type", "actions", "elements", elements))));
        }
        return arguments;
    }

    private static Object button(int index, Button button) {
        return Map.of(
                "type",
                "button",
                "action_id",
                "answer-" + index,
                "value",
                button.command(),
                "text",
                Map.of("type", "plain_text", "text", button.label(), "emoji", false));
    }

    private static String thread(Route route) {
        return requireNonNullElse(route.thread(), "");
    }
}

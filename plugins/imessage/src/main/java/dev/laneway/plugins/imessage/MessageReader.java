package dev.laneway.plugins.imessage;

import dev.laneway.jsonrpc.JsonRpcChild;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.ChatCommand;
import dev.laneway.sdk.channel.DownloadException;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.InboxEvent;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Turns stored rows into the engine's messages. */
final class MessageReader {
    private static final Pattern COMMAND = Pattern.compile("/(\\w+)(?=\\s|$)");

    /** Anybody can forge the sender of a text message. */
    private static final Pattern CARRIERS_CHAT = Pattern.compile("(?i)(SMS|RCS);");

    private static final Pattern FILES_OF_MESSAGES = Pattern.compile("/Library/Messages/(Attachments|StickerCache)/");

    private final JsonRpcChild child;
    private final Pattern leadingName;
    private final ChannelContext context;

    MessageReader(JsonRpcChild child, String name, ChannelContext context) {
        this.child = child;
        this.context = context;
        leadingName = Pattern.compile("(?iuU)@?" + Pattern.quote(name) + "(?:[,:]\\s*|\\s+|$)");
    }

    List<ChannelEvent> read(InboxEvent event) throws IOException, InterruptedException {
        Row row = new Row(JsonMapper.shared().readTree(event.payload()));
        if (row.chat().isEmpty()
                || row.sender().isEmpty()
                || CARRIERS_CHAT.matcher(row.chat()).lookingAt()) {
            return List.of();
        }
        String name = row.text("sender_name");
        Sender sender = name.isBlank() ? Sender.of(row.sender()) : new Sender(row.sender(), name);
        // This character stands where a file is.
        String text = row.text("text").replace("\uFFFC", "").strip();
        // Ordinary messages have a reply_to_guid too.
        String quoted = row.text("thread_originator_guid");

        InboundMessage.Builder builder;
        if (row.json().path("is_group").asBoolean(false)) {
            Matcher named = leadingName.matcher(text);
            boolean isNamed = named.lookingAt();
            builder = InboundMessage.group(row.guid(), row.chat(), sender, isNamed || isCommand(text) || isOwn(quoted))
                    .text(isNamed && named.end() < text.length() ? text.substring(named.end()) : text);
        } else {
            builder = InboundMessage.direct(row.guid(), row.chat(), sender).text(text);
        }
        if (row.sender().startsWith("+")) {
            // Without quotes, a number in allowFrom loses its plus sign.
            builder.senderAlias(row.sender().substring(1));
        }
        if (!quoted.isEmpty()) {
            builder.quote(new InboundMessage.Quote("somebody", row.text("reply_to_text"), quoted, List.of()));
        }
        if (row.json().has("poll")) {
            builder.unsupported("polls");
        }
        row.json().path("attachments").forEach(file -> addFile(builder, file));
        InboundMessage message = builder.sentAt(row.sentAt()).build();
        boolean isEmpty = text.isEmpty()
                && message.attachments().isEmpty()
                && message.leftOut().isEmpty();
        return isEmpty ? List.of() : List.of(message);
    }

    /** A file that Messages is still downloading fails to open, and the engine tries it again. */
    private static void addFile(InboundMessage.Builder builder, JsonNode file) {
        String name = file.path("transfer_name").asString("");
        String path = file.path("original_path").asString("");
        boolean isLinkPreview = name.endsWith(".pluginPayloadAttachment");
        if (!isLinkPreview) {
            builder.file(
                    name,
                    file.path("mime_type").asString(""),
                    file.path("total_bytes").asLong(0),
                    () -> open(path));
        }
    }

    /** imsg may run as another user, who must not be able to have the gateway's own files read out. */
    private static InputStream open(String path) throws IOException {
        Path file = Path.of(path).toRealPath();
        if (!FILES_OF_MESSAGES.matcher(file.toString()).find()) {
            throw DownloadException.gone("The file is not among the attachments of Messages");
        }
        return Files.newInputStream(file);
    }

    private boolean isCommand(String text) {
        Matcher command = COMMAND.matcher(text);
        return command.lookingAt()
                && context.commands().stream().map(ChatCommand::name).anyMatch(command.group(1)::equalsIgnoreCase);
    }

    private boolean isOwn(String guid) throws IOException, InterruptedException {
        return !guid.isEmpty()
                && child.call("message.send_status", Map.of("guid", guid), Imsg.READ_LIMIT)
                        .at("/status_fields/is_sent")
                        .asBoolean(false);
    }
}

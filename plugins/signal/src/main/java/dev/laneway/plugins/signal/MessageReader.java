package dev.laneway.plugins.signal;

import dev.laneway.jsonrpc.JsonRpcChild;
import dev.laneway.jsonrpc.JsonRpcException;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.ChatCommand;
import dev.laneway.sdk.channel.DownloadException;
import dev.laneway.sdk.channel.InboundMessage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.time.Instant;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Turns stored envelopes into the engine's events. It asks signal-cli only for a file that is opened. */
final class MessageReader {
    private static final Pattern COMMAND = Pattern.compile("\\s*/(\\w+)(?=\\s|$)");
    private static final Map<String, String> UNREADABLE =
            Map.of("sticker", "stickers", "contacts", "contacts", "pollCreate", "polls", "payment", "payments");

    private final JsonRpcChild cli;
    private final String account;
    private final String ownUuid;
    private final ChannelContext context;

    MessageReader(JsonRpcChild cli, String account, String ownUuid, ChannelContext context) {
        this.cli = cli;
        this.account = account;
        this.ownUuid = ownUuid;
        this.context = context;
    }

    /** Nothing for a reaction, a change of a group or the like. */
    List<ChannelEvent> read(StoredEnvelope stored) {
        if (!stored.account().equals(account)) {
            throw new IllegalStateException("The message is for another Signal account, " + stored.account());
        }
        JsonNode envelope = stored.envelope();
        JsonNode content = StoredEnvelope.content(envelope);
        String id = new MessageId(stored.sender(), stored.timestamp()).text();
        if (isOwn(envelope, "sourceUuid", "sourceNumber")) {
            return List.of();
        }
        if (content.hasNonNull("remoteDelete")) {
            return List.of(new ChannelEvent.Deleted(account, stored.chat(), id));
        }
        InboundMessage message = message(stored, content, id);
        if (message.text().isEmpty()
                && message.attachments().isEmpty()
                && message.leftOut().isEmpty()) {
            return List.of();
        }
        return List.of(envelope.has("editMessage") ? new ChannelEvent.Edited(message) : message);
    }

    private InboundMessage message(StoredEnvelope stored, JsonNode content, String id) {
        String number = stored.envelope().path("sourceNumber").asString("");
        String name = stored.envelope().path("sourceName").asString("");
        Sender sender = name.isBlank() ? Sender.of(stored.sender()) : new Sender(stored.sender(), name);
        String text = withMentions(content.path("message").asString(""), content.path("mentions"));
        InboundMessage.Builder builder = stored.isGroup()
                ? InboundMessage.group(id, stored.chat(), sender, isAddressed(content, text))
                : InboundMessage.direct(id, stored.chat(), sender);
        builder.account(account).text(text).sentAt(Instant.ofEpochMilli(stored.timestamp()));
        if (number.startsWith("+")) {
            // Without quotes, a number in allowFrom loses its plus sign.
            builder.senderAlias(number).senderAlias(number.substring(1));
        }
        if (content.hasNonNull("quote")) {
            builder.quote(quote(content.path("quote"), sender));
        }
        UNREADABLE.forEach((field, what) -> {
            if (content.hasNonNull(field)) {
                builder.unsupported(what);
            }
        });
        // An agent's history would keep what its sender meant to be seen once.
        if (content.path("viewOnce").asBoolean(false)) {
            return builder.unsupported("view-once media").build();
        }
        for (JsonNode file : content.path("attachments")) {
            String fileId = file.path("id").asString("");
            builder.file(
                    file.path("filename").stringValueOpt().orElse(fileId),
                    file.path("contentType").asString(""),
                    file.path("size").asLong(0),
                    () -> fetch(stored.chat(), fileId));
        }
        return builder.build();
    }

    private InboundMessage.Quote quote(JsonNode quote, Sender sender) {
        String author = quote.path("authorUuid").asString("");
        return new InboundMessage.Quote(
                author.equals(sender.id()) ? sender.name() : nameOf(quote, "authorUuid", "authorNumber"),
                withMentions(quote.path("text").asString(""), quote.path("mentions")),
                new MessageId(author, quote.path("id").asLong(0)).text(),
                List.of());
    }

    /** A mention is a placeholder in the text. The sender's app says where, so a place may be wrong. */
    private String withMentions(String text, JsonNode mentions) {
        StringBuilder result = new StringBuilder();
        int position = 0;
        for (JsonNode mention : mentions.valueStream()
                .sorted(Comparator.comparingInt(each -> each.path("start").asInt(0)))
                .toList()) {
            int start = mention.path("start").asInt(0);
            int length = mention.path("length").asInt(0);
            if (start < position || length < 0 || length > text.length() - start) {
                continue;
            }
            if (isOwn(mention, "uuid", "number") && text.substring(0, start).isBlank()) {
                position = text.length()
                        - text.substring(start + length)
                                .replaceFirst("^[,:]?\\s*", "")
                                .length();
            } else {
                result.append(text, position, start).append('@').append(nameOf(mention, "uuid", "number"));
                position = start + length;
            }
        }
        result.append(text, position, text.length());
        return result.isEmpty() && !text.isEmpty() ? "@bot" : result.toString();
    }

    private boolean isAddressed(JsonNode content, String text) {
        Matcher command = COMMAND.matcher(text);
        return content.path("mentions").valueStream().anyMatch(mention -> isOwn(mention, "uuid", "number"))
                || isOwn(content.path("quote"), "authorUuid", "authorNumber")
                || (command.lookingAt()
                        && context.commands().stream()
                                .map(ChatCommand::name)
                                .anyMatch(command.group(1)::equalsIgnoreCase));
    }

    private String nameOf(JsonNode holder, String uuidField, String numberField) {
        return isOwn(holder, uuidField, numberField)
                ? "bot"
                : holder.path(numberField)
                        .stringValueOpt()
                        .orElse(holder.path(uuidField).asString(""));
    }

    private boolean isOwn(JsonNode holder, String uuidField, String numberField) {
        return holder.path(numberField).asString("").equals(account)
                || (!ownUuid.isEmpty() && holder.path(uuidField).asString("").equals(ownUuid));
    }

    private InputStream fetch(String chat, String fileId) throws IOException {
        Map<String, String> parameters =
                Map.of("id", fileId, MessageWriter.isPerson(chat) ? "recipient" : "groupId", chat);
        try {
            JsonNode file = cli.call("getAttachment", parameters, SignalBot.CALL_LIMIT);
            return new ByteArrayInputStream(
                    Base64.getDecoder().decode(file.path("data").asString("")));
        } catch (JsonRpcException missing) {
            // signal-cli downloads a file before it hands the message over, and never later.
            throw DownloadException.gone("signal-cli does not have the file: " + missing.getMessage());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }
}

package dev.laneway.plugins.whatsapp;

import dev.laneway.sdk.Route;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.InboundMessage;
import java.io.ByteArrayInputStream;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Turns a stored event into the engine's terms, without a call to Meta. */
final class MessageReader {
    private static final Pattern COMMAND = Pattern.compile("\\s*/(\\w+)(?!\\S)");
    private static final Pattern SUBTYPE = Pattern.compile("\\w+/(\\w+)(;.*)?");

    /** The types of message that hold a file, each with the name for a file that has none. */
    private static final Map<String, String> FILES =
            Map.of("image", "photo", "document", "file", "audio", "audio", "video", "video");

    private static final Map<String, String> UNSUPPORTED =
            Map.of("sticker", "stickers", "location", "locations", "contacts", "contacts", "order", "orders");

    /** What is done to an earlier message. Meta can report it as an unsupported message, without saying to which. */
    private static final Set<String> CHANGES = Set.of("edit", "reaction", "pin", "keep_in_chat", "poll_update");

    private final GraphApi api;
    private final ChannelContext context;
    private final Chats chats;
    private final String ownNumber;
    private final String ownName;
    private final Pattern mention;

    /** @param business what the Graph API says about the number */
    MessageReader(GraphApi api, ChannelContext context, Chats chats, JsonNode business) {
        this.api = api;
        this.context = context;
        this.chats = chats;
        ownNumber = Json.text(business, "display_phone_number", "id").replaceAll("\\D", "");
        ownName = Json.text(business, "verified_name", "display_phone_number");
        mention = Pattern.compile("(?<!\\w)@\\+?" + ownNumber + "\\b[,:]?\\s*");
    }

    List<ChannelEvent> read(StoredEvent event) {
        JsonNode item = event.item();
        if (event.isStatus()) {
            return failure(event);
        }
        if (CHANGES.contains(Json.text(item, "unsupported/type"))) {
            return List.of();
        }
        return switch (Json.text(item, "type")) {
            case "reaction", "system", "request_welcome" -> List.of();
            case "edit" ->
                List.of(new ChannelEvent.Edited(
                        message(event, Json.text(item, "edit/original_message_id"), item.at("/edit/message"))
                                .build()));
            case "revoke" ->
                List.of(new ChannelEvent.Deleted(
                        event.account(), event.chat(), Json.text(item, "revoke/original_message_id")));
            default -> {
                String id = Json.text(item, "id");
                InboundMessage.Builder message = message(event, id, item);
                chats.arrived(event, id, item.has("image")).ifPresent(message::album);
                yield List.of(message.build());
            }
        };
    }

    /** A status without our mark is about a reaction, or about what another program sent from the same number. */
    private static List<ChannelEvent> failure(StoredEvent event) {
        Matcher mark = MessageWriter.MARK.matcher(Json.text(event.item(), "biz_opaque_callback_data"));
        if (!mark.matches()) {
            return List.of();
        }
        return List.of(new ChannelEvent.SendFailed(
                new Route(mark.group("channel"), event.account(), mark.group("chat"), null),
                mark.group("key"),
                GraphException.describe(event.item().at("/errors/0"))));
    }

    private InboundMessage.Builder message(StoredEvent event, String id, JsonNode content) {
        if (event.sender().isEmpty()) {
            throw new IllegalArgumentException("The message names no sender");
        }
        String type = Json.text(content, "type");
        String text = Json.text(content, "text/body", "interactive/button_reply/id", "button/text", type + "/caption");
        InboundMessage.Builder message = begin(event, id, text).account(event.account());
        if (!event.number().isEmpty()) {
            message.senderAlias(event.number()).senderAlias("+" + event.number());
        }
        if (event.timestamp() > 0) {
            message.sentAt(Instant.ofEpochSecond(event.timestamp()));
        }
        String quoted = Json.text(content, "context/id");
        if (isForwarded(event)) {
            message.forwardedFrom("somebody else");
        } else if (!quoted.isEmpty() && (type.equals("text") || FILES.containsKey(type))) {
            String author = quotesBot(event) ? ownName : "somebody";
            message.quote(new InboundMessage.Quote(author, chats.reply(quoted).orElse(""), quoted, List.of()));
        }
        if (FILES.containsKey(type)) {
            addFile(message, content.path(type), FILES.get(type));
        } else if (text.isEmpty()) {
            message.unsupported(UNSUPPORTED.getOrDefault(type, "messages of this kind"));
        }
        return message;
    }

    private InboundMessage.Builder begin(StoredEvent event, String id, String text) {
        String name = Json.text(event.contact(), "profile/name", "profile/username");
        Sender sender = new Sender(event.sender(), name.isEmpty() ? event.sender() : name);
        if (event.group().isEmpty()) {
            return InboundMessage.direct(id, event.chat(), sender).text(text);
        }
        Matcher mentioned = mention.matcher(text.stripLeading());
        boolean addressed = !isForwarded(event) && (mentioned.find() || quotesBot(event) || isCommand(text));
        return InboundMessage.group(id, event.chat(), sender, addressed)
                .text(addressed && mentioned.lookingAt() ? mentioned.replaceFirst("") : text);
    }

    // Meta gives no size before the file is looked up, and nothing is looked up for a stranger.
    private void addFile(InboundMessage.Builder message, JsonNode file, String kind) {
        String mediaType = Json.text(file, "mime_type");
        String name = Json.text(file, "filename");
        Matcher subtype = SUBTYPE.matcher(mediaType);
        String mediaId = Json.text(file, "id");
        message.file(
                name.isEmpty() ? kind + (subtype.matches() ? "." + subtype.group(1) : "") : name,
                mediaType,
                0,
                () -> new ByteArrayInputStream(api.download(mediaId)));
    }

    private boolean isCommand(String text) {
        Matcher typed = COMMAND.matcher(text);
        return typed.lookingAt()
                && context.commands().stream()
                        .anyMatch(command -> command.name().equalsIgnoreCase(typed.group(1)));
    }

    private boolean quotesBot(StoredEvent event) {
        return Json.text(event.item(), "context/from").equals(ownNumber);
    }

    private static boolean isForwarded(StoredEvent event) {
        return Json.text(event.item(), "context/frequently_forwarded").equals("true")
                || Json.text(event.item(), "context/forwarded").equals("true");
    }
}

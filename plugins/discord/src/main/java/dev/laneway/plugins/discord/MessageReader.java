package dev.laneway.plugins.discord;

import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.InboundMessage.Quote;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.dv8tion.jda.api.utils.TimeUtil;
import net.dv8tion.jda.api.utils.data.DataArray;
import net.dv8tion.jda.api.utils.data.DataObject;

/** Turns Discord's events into the engine's. It asks Discord nothing. */
final class MessageReader {
    /** Begins the id of a slash command or a press, which is no message: it can get neither a reply nor a reaction. */
    private static final String COMMAND_ID_PREFIX = "command-";

    /** Discord does not say who wrote what is forwarded. */
    private static final String ELSEWHERE = "another chat";

    private static final Set<Integer> CHAT_AND_REPLY_TYPES = Set.of(0, 19);
    private static final Pattern USER_MENTION = Pattern.compile("<@!?(\\d+)>");
    private static final Pattern LEADING_MENTION = Pattern.compile("\\s*<@[!&]?(\\d+)>[,:]?+\\s*+(?=\\S)");

    private final DiscordRest rest;

    MessageReader(DiscordRest rest) {
        this.rest = rest;
    }

    /** False for bots, webhooks and Discord's own notices. */
    static boolean isFromAPerson(DataObject message) {
        return CHAT_AND_REPLY_TYPES.contains(message.getInt("type"))
                && message.isNull("webhook_id")
                && !message.getObject("author").getBoolean("bot")
                && !message.getObject("author").getBoolean("system");
    }

    List<ChannelEvent> read(StoredEvent event) {
        return switch (event.kind()) {
            case MESSAGE -> List.of(message(event));
            case EDIT -> List.of(new ChannelEvent.Edited(message(event)));
            case INTERACTION -> List.of(interaction(event));
            case DELETION ->
                event.data()
                        .optArray("ids")
                        .map(ids -> ids.stream(DataArray::getString))
                        .orElseGet(() -> Stream.of(event.data().getString("id")))
                        .<ChannelEvent>map(id -> new ChannelEvent.Deleted(
                                event.bot(), event.place().chat(), id))
                        .toList();
        };
    }

    InboundMessage message(StoredEvent event) {
        DataObject message = event.data();
        InboundMessage.Builder builder =
                begin(event, message.getString("id"), message.getObject("author"), isAddressed(event));
        Optional<DataObject> forwarded = forwardedIn(message);
        if (forwarded.isPresent()) {
            builder.forwardedFrom(ELSEWHERE).text(shownText(forwarded.get()));
        } else {
            builder.text(withNames(withoutLeadingMention(event), message));
        }
        DataObject content = forwarded.orElse(message);
        for (DataObject file : objects(content, "attachments")) {
            Attachment declared = attachment(file);
            builder.file(declared.name(), declared.mediaType(), file.getLong("size"), declared::open);
        }
        if (!objects(content, "sticker_items").isEmpty()) {
            builder.unsupported("stickers");
        } else if (!content.isNull("poll")) {
            builder.unsupported("polls");
        }
        message.optObject("referenced_message").flatMap(this::quote).ifPresent(builder::quote);
        return builder.build();
    }

    InboundMessage interaction(StoredEvent event) {
        DataObject interaction = event.data();
        DataObject user = interaction.optObject("member").orElse(interaction).getObject("user");
        return begin(event, COMMAND_ID_PREFIX + interaction.getString("id"), user, true)
                .text(commandText(interaction.getObject("data")))
                .build();
    }

    private static InboundMessage.Builder begin(StoredEvent event, String id, DataObject user, boolean addressed) {
        InboundMessage.Builder builder = event.place()
                .message(id, sender(user), addressed)
                .account(event.bot())
                .sentAt(TimeUtil.getTimeCreated(event.data().getLong("id")).toInstant())
                .attribute("username", user.getString("username"));
        String guild = event.place().guild();
        return guild == null ? builder : builder.attribute("server", guild);
    }

    private static String commandText(DataObject data) {
        if (data.hasKey("custom_id")) {
            return data.getString("custom_id");
        }
        StringJoiner text = new StringJoiner(" ").add("/" + data.getString("name"));
        objects(data, "options").forEach(option -> text.add(option.getString("value")));
        return text.toString();
    }

    private static boolean isAddressed(StoredEvent event) {
        DataObject message = event.data();
        Stream<DataObject> users = Stream.concat(
                objects(message, "mentions").stream(),
                message.optObject("referenced_message").map(earlier -> earlier.getObject("author")).stream());
        return users.anyMatch(user -> user.getString("id").equals(event.bot()))
                || message.optArray("mention_roles").orElseGet(DataArray::empty).stream(DataArray::getString)
                        .anyMatch(role -> role.equals(event.botRole()));
    }

    private static String withoutLeadingMention(StoredEvent event) {
        String content = event.data().getString("content");
        Matcher mention = LEADING_MENTION.matcher(content);
        boolean ours = mention.lookingAt()
                && (mention.group(1).equals(event.bot()) || mention.group(1).equals(event.botRole()));
        return ours ? content.substring(mention.end()) : content;
    }

    private Optional<Quote> quote(DataObject earlier) {
        Optional<DataObject> forwarded = forwardedIn(earlier);
        DataObject content = forwarded.orElse(earlier);
        Quote quote = new Quote(
                forwarded.isPresent()
                        ? ELSEWHERE
                        : sender(earlier.getObject("author")).name(),
                shownText(content),
                earlier.getString("id"),
                objects(content, "attachments").stream()
                        .filter(file -> file.getLong("size") <= Attachment.MAX_BYTES)
                        .map(this::attachment)
                        .toList());
        return quote.text().isEmpty() && quote.attachments().isEmpty() ? Optional.empty() : Optional.of(quote);
    }

    // A forward has no text and no files of its own.
    private static Optional<DataObject> forwardedIn(DataObject message) {
        return objects(message, "message_snapshots").stream()
                .findFirst()
                .map(snapshot -> snapshot.getObject("message"));
    }

    private Attachment attachment(DataObject file) {
        String url = file.getString("url");
        return Attachment.of(
                file.getString("filename"),
                file.getString("content_type", "application/octet-stream"),
                () -> rest.download(url));
    }

    // Other bots often put all that they say into embeds.
    private static String shownText(DataObject message) {
        Stream<String> embedded = objects(message, "embeds").stream()
                .flatMap(embed -> Stream.of(embed.getString("title", ""), embed.getString("description", "")));
        return withNames(
                Stream.concat(Stream.of(message.getString("content", "")), embedded)
                        .filter(text -> !text.isEmpty())
                        .collect(Collectors.joining("\n")),
                message);
    }

    // The sender saw names where the text has ids.
    private static String withNames(String content, DataObject message) {
        Map<String, String> names = new HashMap<>();
        for (DataObject user : objects(message, "mentions")) {
            names.put(user.getString("id"), "@" + sender(user).name());
        }
        return USER_MENTION
                .matcher(content)
                .replaceAll(mention -> Matcher.quoteReplacement(names.getOrDefault(mention.group(1), mention.group())));
    }

    private static Sender sender(DataObject user) {
        return new Sender(user.getString("id"), user.getString("global_name", user.getString("username")));
    }

    private static List<DataObject> objects(DataObject parent, String key) {
        return parent.optArray(key).orElseGet(DataArray::empty).stream(DataArray::getObject)
                .toList();
    }
}

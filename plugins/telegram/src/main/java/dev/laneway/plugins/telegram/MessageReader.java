package dev.laneway.plugins.telegram;

import static java.util.Objects.requireNonNullElse;

import com.pengrad.telegrambot.model.CallbackQuery;
import com.pengrad.telegrambot.model.Chat;
import com.pengrad.telegrambot.model.ExternalReplyInfo;
import com.pengrad.telegrambot.model.Message;
import com.pengrad.telegrambot.model.MessageEntity;
import com.pengrad.telegrambot.model.TextQuote;
import com.pengrad.telegrambot.model.Update;
import com.pengrad.telegrambot.model.User;
import com.pengrad.telegrambot.model.message.MaybeInaccessibleMessage;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.ChatCommand;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.InboundMessage.Quote;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns Telegram's updates into the engine's events. It asks Telegram nothing. */
final class MessageReader {
    private static final Pattern COMMAND = Pattern.compile("/(\\w+)(?:@(\\w+))?(?=\\s|$)");

    private final BotApi api;
    private final User bot;
    private final Chats chats;
    private final Set<String> commands;
    private final Pattern leadingMention;

    MessageReader(BotApi api, User bot, Chats chats, List<ChatCommand> commands) {
        this.api = api;
        this.bot = bot;
        this.chats = chats;
        this.commands = commands.stream().map(ChatCommand::name).collect(Collectors.toUnmodifiableSet());
        this.leadingMention = Pattern.compile("(?i)^\\s*@" + Pattern.quote(bot.username()) + "[,:]?\\s+(?=\\S)");
    }

    /** Nothing for a service message, or one that no person answers for. */
    List<ChannelEvent> read(StoredUpdate stored) {
        Update update = stored.read();
        Optional<? extends ChannelEvent> event = Optional.empty();
        if (update.message() != null) {
            event = message(update.message(), stored.paste());
        } else if (update.editedMessage() != null) {
            event = message(update.editedMessage(), stored.paste()).map(ChannelEvent.Edited::new);
        } else if (update.callbackQuery() != null) {
            event = press(update.callbackQuery());
        }
        return event.<List<ChannelEvent>>map(List::of).orElse(List.of());
    }

    /** @param paste the number of the first part, if this message is a part of a long paste */
    private Optional<InboundMessage> message(Message message, @Nullable Integer paste) {
        // With a sender chat, "from" is a stand-in that all anonymous admins and channels share.
        if (message.from() == null || Boolean.TRUE.equals(message.from().isBot()) || message.senderChat() != null) {
            return Optional.empty();
        }
        // Neither a forward nor the middle of a paste was typed at the bot, whatever it begins with.
        boolean continues = paste != null && !paste.equals(message.messageId());
        boolean typed = message.forwardOrigin() == null && !continues;
        String text = typed ? asTyped(message) : withLinksSpelledOut(message);
        String id = chats.messageId(message.chat().id(), message.messageId());
        InboundMessage.Builder builder = begin(id, message.chat(), message.from(), typed && isAddressed(message, text))
                .text(text)
                .thread(topic(message))
                .sentAt(Instant.ofEpochSecond(message.date()))
                .album(paste != null ? "text-" + paste : message.mediaGroupId());
        if (message.forwardOrigin() != null) {
            builder.forwardedFrom(Names.of(message.forwardOrigin()));
        }
        Media.addTo(builder, message, api);
        if (!continues) {
            quote(message).ifPresent(builder::quote);
        }
        InboundMessage read = builder.build();
        boolean empty = text.isEmpty()
                && read.attachments().isEmpty()
                && read.unsupported().isEmpty();
        return empty ? Optional.empty() : Optional.of(read);
    }

    private Optional<InboundMessage> press(CallbackQuery query) {
        MaybeInaccessibleMessage question = query.maybeInaccessibleMessage();
        if (question == null || query.data() == null) {
            return Optional.empty();
        }
        return Optional.of(begin("press-" + query.id(), question.chat(), query.from(), true)
                .thread(question instanceof Message accessible ? topic(accessible) : null)
                .text(query.data())
                .build());
    }

    private InboundMessage.Builder begin(String id, Chat chat, User from, boolean addressed) {
        Sender sender = new Sender(from.id().toString(), Names.of(from));
        long original = chats.original(chat.id());
        InboundMessage.Builder builder = chat.type() == Chat.Type.Private
                ? InboundMessage.direct(id, chat.id().toString(), sender)
                : InboundMessage.group(id, Long.toString(original), sender, addressed);
        if (original != chat.id()) {
            builder.groupAlias(chat.id().toString());
        }
        Optional.ofNullable(from.username()).ifPresent(name -> builder.attribute("username", name));
        Optional.ofNullable(from.languageCode()).ifPresent(code -> builder.attribute("language", code));
        Optional.ofNullable(chat.title()).ifPresent(title -> builder.attribute("chatTitle", title));
        return builder.account(bot.id().toString());
    }

    private String asTyped(Message message) {
        String text = leadingMention.matcher(withLinksSpelledOut(message)).replaceFirst("");
        // Telegram's apps send "/start" by themselves when somebody opens the bot.
        return text.equals("/start") && message.chat().type() == Chat.Type.Private ? "/help" : text;
    }

    // Ordinary reply chains have a thread id too, and a forum's General topic has none.
    private static @Nullable String topic(Message message) {
        return Boolean.TRUE.equals(message.isTopicMessage())
                ? message.messageThreadId().toString()
                : null;
    }

    private boolean isAddressed(Message message, String text) {
        Matcher command = COMMAND.matcher(text);
        if (command.lookingAt()) {
            if (command.group(2) != null) {
                return command.group(2).equalsIgnoreCase(bot.username());
            }
            if (commands.contains(command.group(1).toLowerCase(Locale.ROOT))) {
                return true;
            }
        }
        return entities(message).stream().anyMatch(entity -> mentionsBot(entity, text(message)))
                || repliedTo(message).map(Message::from).filter(this::isBot).isPresent();
    }

    private boolean mentionsBot(MessageEntity entity, String text) {
        if (entity.type() == MessageEntity.Type.mention) {
            return text.substring(entity.offset(), end(entity)).equalsIgnoreCase("@" + bot.username());
        }
        return entity.type() == MessageEntity.Type.text_mention && isBot(entity.user());
    }

    private boolean isBot(User user) {
        return user.id().equals(bot.id());
    }

    // In a topic, a message that replies to nothing is reported as a reply to the topic's opening message.
    private static Optional<Message> repliedTo(Message message) {
        return Optional.ofNullable(message.replyToMessage()).filter(earlier -> earlier.forumTopicCreated() == null);
    }

    // Of a message in another chat, Telegram gives the files and only the words that the sender picked.
    private Optional<Quote> quote(Message message) {
        Optional<String> picked = Optional.ofNullable(message.quote()).map(TextQuote::text);
        ExternalReplyInfo elsewhere = message.externalReply();
        Optional<Quote> quote = elsewhere != null
                ? Optional.of(
                        new Quote(Names.of(elsewhere.origin()), picked.orElse(""), null, Media.of(elsewhere, api)))
                : repliedTo(message)
                        .map(earlier -> new Quote(
                                Names.ofAuthor(earlier),
                                picked.orElseGet(() -> withLinksSpelledOut(earlier)),
                                chats.messageId(message.chat().id(), earlier.messageId()),
                                Media.of(earlier, api)));
        return quote.filter(
                found -> !found.text().isEmpty() || !found.attachments().isEmpty());
    }

    // The address behind a linked phrase is not part of the text, and the agent would never see it.
    private static String withLinksSpelledOut(Message message) {
        StringBuilder text = new StringBuilder(text(message));
        entities(message).stream()
                .filter(entity -> entity.type() == MessageEntity.Type.text_link)
                .sorted(Comparator.comparingInt(MessageReader::end).reversed())
                .forEachOrdered(link -> text.insert(end(link), " (" + link.url() + ")"));
        return text.toString();
    }

    private static String text(Message message) {
        return requireNonNullElse(message.text(), requireNonNullElse(message.caption(), ""));
    }

    private static List<MessageEntity> entities(Message message) {
        MessageEntity[] entities = message.text() != null ? message.entities() : message.captionEntities();
        return entities == null ? List.of() : List.of(entities);
    }

    private static int end(MessageEntity entity) {
        return entity.offset() + entity.length();
    }
}

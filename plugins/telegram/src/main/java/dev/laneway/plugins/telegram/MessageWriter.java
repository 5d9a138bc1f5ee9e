package dev.laneway.plugins.telegram;

import com.pengrad.telegrambot.model.LinkPreviewOptions;
import com.pengrad.telegrambot.model.Message;
import com.pengrad.telegrambot.model.MessageEntity;
import com.pengrad.telegrambot.model.reaction.ReactionType;
import com.pengrad.telegrambot.model.reaction.ReactionTypeEmoji;
import com.pengrad.telegrambot.model.request.ChatAction;
import com.pengrad.telegrambot.model.request.InlineKeyboardButton;
import com.pengrad.telegrambot.model.request.InlineKeyboardMarkup;
import com.pengrad.telegrambot.model.request.ParseMode;
import com.pengrad.telegrambot.model.request.ReplyParameters;
import com.pengrad.telegrambot.request.AbstractSendRequest;
import com.pengrad.telegrambot.request.BaseRequest;
import com.pengrad.telegrambot.request.EditMessageText;
import com.pengrad.telegrambot.request.SendChatAction;
import com.pengrad.telegrambot.request.SendDocument;
import com.pengrad.telegrambot.request.SendMessage;
import com.pengrad.telegrambot.request.SetMessageReaction;
import com.pengrad.telegrambot.response.BaseResponse;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.BotChannel;
import dev.laneway.sdk.channel.Button;
import dev.laneway.sdk.channel.Cooldowns;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.ReceiptChannel.Receipt;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Everything that the bot does in a chat: messages, edits, files, typing and reactions. */
final class MessageWriter implements BotChannel.Writer {
    private static final Logger LOG = LoggerFactory.getLogger(MessageWriter.class);

    // For a preview, Telegram would fetch whatever address a model has written.
    private static final LinkPreviewOptions NO_PREVIEW = new LinkPreviewOptions().isDisabled(true);

    private static final int BUTTONS_IN_A_ROW = 2;

    private final BotApi api;
    private final Chats chats;
    private final Cooldowns floodWaits = new Cooldowns();

    MessageWriter(BotApi api, Chats chats) {
        this.api = api;
        this.chats = chats;
    }

    @Override
    public String send(OutboundMessage message) throws IOException, InterruptedException {
        return inCurrentChat(message.route(), chat -> renderedOrPlain(message, body -> post(chat, body, message)));
    }

    @Override
    public String edit(String messageId, OutboundMessage message) throws IOException, InterruptedException {
        return inCurrentChat(message.route(), chat -> renderedOrPlain(message, body -> replace(chat, body, messageId)));
    }

    // Always as a document: Telegram would scale a photo down and compress it.
    @Override
    public String upload(Route route, String name, byte[] content, String idempotencyKey)
            throws IOException, InterruptedException {
        return inCurrentChat(
                route,
                chat -> post(
                        chat,
                        route,
                        new SendDocument(chat, content)
                                .fileName(name)
                                .contentType("application/octet-stream")
                                .disableContentTypeDetection(true)));
    }

    @Override
    public void typing(Route route) throws BotApiException {
        long chat = chats.current(route);
        SendChatAction request = new SendChatAction(chat, ChatAction.typing);
        if (route.thread() != null) {
            request.messageThreadId(Long.parseLong(route.thread()));
        }
        callUnlessFlooded(chat, request);
    }

    @Override
    public void mark(Route route, String messageId, Receipt receipt) throws BotApiException {
        ReactionType[] reactions = switch (receipt) {
            case WAITING -> new ReactionType[] {new ReactionTypeEmoji("👀")};
            case STEERED -> new ReactionType[] {new ReactionTypeEmoji("👍")};
            case NONE -> new ReactionType[0];
        };
        long chat = chats.current(route);
        OptionalInt number = chats.messageNumber(chat, messageId);
        if (number.isPresent()) {
            callUnlessFlooded(chat, new SetMessageReaction(chat, number.getAsInt(), reactions));
        }
    }

    private String inCurrentChat(Route route, Write<Long> write) throws IOException, InterruptedException {
        long chat = chats.current(route);
        try {
            return write.with(chat);
        } catch (BotApiException e) {
            Long supergroup = e.migratedTo();
            if (supergroup == null) {
                throw e;
            }
            chats.migrated(chat, supergroup);
            return write.with(supergroup);
        }
    }

    private static String renderedOrPlain(OutboundMessage message, Write<Body> write) throws BotApiException {
        Optional<String> html = HtmlRenderer.render(message.text());
        if (html.isPresent()) {
            try {
                return write.with(new Body(html.get(), true));
            } catch (BotApiException e) {
                if (!isAboutMarkup(e)) {
                    throw e;
                }
                LOG.info("Sending a chunk as plain text. {}", e.getMessage());
            }
        }
        return write.with(new Body(message.text(), false));
    }

    private static boolean isAboutMarkup(BotApiException e) {
        return e.status() == 400
                && Stream.of("entit", "url", "too long", "empty").anyMatch(e::says);
    }

    private String post(long chat, Body body, OutboundMessage message) throws BotApiException {
        SendMessage request = new SendMessage(chat, body.text()).linkPreviewOptions(NO_PREVIEW);
        if (body.html()) {
            request.parseMode(ParseMode.HTML);
        } else {
            request.entities(body.mentionsAsCode());
        }
        if (!message.buttons().isEmpty()) {
            request.replyMarkup(keyboard(message.buttons()));
        }
        message.inReplyTo()
                .filter(id -> message.isQuoting())
                .ifPresent(id -> chats.messageNumber(chat, id)
                        .ifPresent(number ->
                                request.replyParameters(new ReplyParameters(number).allowSendingWithoutReply(true))));
        return post(chat, message.route(), request);
    }

    private <T extends AbstractSendRequest<T>> String post(long chat, Route route, T request) throws BotApiException {
        if (route.thread() != null) {
            request.messageThreadId(Long.parseLong(route.thread()));
        }
        Message posted = BotApi.required(call(chat, request).message());
        return chats.messageId(chat, BotApi.required(posted.messageId()));
    }

    private String replace(long chat, Body body, String messageId) throws BotApiException {
        OptionalInt number = chats.messageNumber(chat, messageId);
        if (number.isEmpty()) {
            throw new BotApiException(400, "the message stayed behind in the old group");
        }
        EditMessageText request =
                new EditMessageText(chat, number.getAsInt(), body.text()).linkPreviewOptions(NO_PREVIEW);
        if (body.html()) {
            request.parseMode(ParseMode.HTML);
        } else {
            request.entities(body.mentionsAsCode());
        }
        try {
            call(chat, request);
        } catch (BotApiException e) {
            if (!e.says("message is not modified")) {
                throw e;
            }
        }
        return messageId;
    }

    private static InlineKeyboardMarkup keyboard(List<Button> buttons) {
        InlineKeyboardMarkup keyboard = new InlineKeyboardMarkup();
        for (int first = 0; first < buttons.size(); first += BUTTONS_IN_A_ROW) {
            keyboard.addRow(buttons.stream()
                    .skip(first)
                    .limit(BUTTONS_IN_A_ROW)
                    .map(button -> new InlineKeyboardButton(button.label()).callbackData(button.command()))
                    .toArray(InlineKeyboardButton[]::new));
        }
        return keyboard;
    }

    // The engine times the replies. Typing and reactions give way, so that they do not lengthen the replies' wait.
    private void callUnlessFlooded(long chat, BaseRequest<?, ?> request) throws BotApiException {
        if (floodWaits.remaining(Long.toString(chat)).isZero()) {
            call(chat, request);
        }
    }

    private <T extends BaseRequest<T, R>, R extends BaseResponse> R call(long chat, BaseRequest<T, R> request)
            throws BotApiException {
        try {
            return api.call(request);
        } catch (BotApiException e) {
            floodWaits.start(Long.toString(chat), e.retryAfter());
            throw e;
        }
    }

    private record Body(String text, boolean html) {
        MessageEntity[] mentionsAsCode() {
            return HtmlRenderer.mentions(text)
                    .map(name -> new MessageEntity(MessageEntity.Type.code, name.start(), name.end() - name.start()))
                    .toArray(MessageEntity[]::new);
        }
    }

    private interface Write<T> {
        String with(T value) throws BotApiException;
    }
}

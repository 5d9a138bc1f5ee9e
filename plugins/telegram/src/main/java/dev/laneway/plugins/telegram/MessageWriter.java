package dev.laneway.plugins.telegram;

import com.pengrad.telegrambot.model.LinkPreviewOptions;
import com.pengrad.telegrambot.model.MessageEntity;
import com.pengrad.telegrambot.model.reaction.ReactionType;
import com.pengrad.telegrambot.model.reaction.ReactionTypeEmoji;
import com.pengrad.telegrambot.model.request.ChatAction;
import com.pengrad.telegrambot.model.request.ParseMode;
import com.pengrad.telegrambot.model.request.ReplyParameters;
import com.pengrad.telegrambot.request.BaseRequest;
import com.pengrad.telegrambot.request.EditMessageText;
import com.pengrad.telegrambot.request.SendChatAction;
import com.pengrad.telegrambot.request.SendMessage;
import com.pengrad.telegrambot.request.SetMessageReaction;
import com.pengrad.telegrambot.response.BaseResponse;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.BotChannel;
import dev.laneway.sdk.channel.Cooldowns;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.ReceiptChannel.Receipt;
import dev.laneway.sdk.channel.SendResult;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Everything that the bot does in a chat: messages, edits, typing and reactions. */
final class MessageWriter implements BotChannel.Writer {
    private static final Logger LOG = LoggerFactory.getLogger(MessageWriter.class);

    // For a preview, Telegram would fetch whatever address a model has written.
    private static final LinkPreviewOptions NO_PREVIEW = new LinkPreviewOptions().isDisabled(true);

    private final BotApi api;
    private final String account;
    private final Chats chats;
    private final Cooldowns floodWaits = new Cooldowns();

    MessageWriter(BotApi api, String account, Chats chats) {
        this.api = api;
        this.account = account;
        this.chats = chats;
    }

    @Override
    public SendResult send(OutboundMessage message) throws InterruptedException {
        return write(message, (chat, body) -> post(chat, body, message));
    }

    @Override
    public SendResult edit(String messageId, OutboundMessage message) throws InterruptedException {
        return write(message, (chat, body) -> replace(chat, body, messageId));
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

    private SendResult write(OutboundMessage message, Write write) throws InterruptedException {
        if (!message.route().isFor(account)) {
            return new SendResult.Refused("The reply belongs to the Telegram bot "
                    + message.route().account() + ", and the token is that of " + account);
        }
        long chat = chats.current(message.route());
        try {
            return writeRenderedOrPlain(chat, message.text(), write);
        } catch (BotApiException e) {
            Long supergroup = e.migratedTo();
            return supergroup == null ? e.asSendResult() : followMigration(chat, supergroup, message.text(), write);
        }
    }

    private SendResult followMigration(long group, long supergroup, String markdown, Write write)
            throws InterruptedException {
        try {
            chats.migrated(group, supergroup);
            return writeRenderedOrPlain(supergroup, markdown, write);
        } catch (BotApiException e) {
            return e.asSendResult();
        } catch (IOException e) {
            return new SendResult.RetryAfter(Duration.ZERO, "The group's new id cannot be stored: " + e.getMessage());
        }
    }

    private SendResult writeRenderedOrPlain(long chat, String markdown, Write write) throws BotApiException {
        Optional<String> html = HtmlRenderer.render(markdown);
        if (html.isPresent()) {
            try {
                return write.to(chat, new Body(html.get(), true));
            } catch (BotApiException e) {
                if (!isAboutMarkup(e)) {
                    throw e;
                }
                LOG.info("Sending a chunk as plain text. {}", e.getMessage());
            }
        }
        return write.to(chat, new Body(markdown, false));
    }

    private static boolean isAboutMarkup(BotApiException e) {
        return e.status() == 400
                && Stream.of("entit", "url", "too long", "empty").anyMatch(e::says);
    }

    private SendResult post(long chat, Body body, OutboundMessage message) throws BotApiException {
        SendMessage request = new SendMessage(chat, body.text()).linkPreviewOptions(NO_PREVIEW);
        if (body.html()) {
            request.parseMode(ParseMode.HTML);
        } else {
            request.entities(body.mentionsAsCode());
        }
        String topic = message.route().thread();
        if (topic != null) {
            request.messageThreadId(Long.parseLong(topic));
        }
        message.inReplyTo()
                .ifPresent(id -> chats.messageNumber(chat, id)
                        .ifPresent(number ->
                                request.replyParameters(new ReplyParameters(number).allowSendingWithoutReply(true))));
        return new SendResult.Sent(
                chats.messageId(chat, call(chat, request).message().messageId()));
    }

    private SendResult replace(long chat, Body body, String messageId) throws BotApiException {
        OptionalInt number = chats.messageNumber(chat, messageId);
        if (number.isEmpty()) {
            return new SendResult.Refused("The message is not in this chat");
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
        return new SendResult.Sent(messageId);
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

    private interface Write {
        SendResult to(long chat, Body body) throws BotApiException;
    }
}

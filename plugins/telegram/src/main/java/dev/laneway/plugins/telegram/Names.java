package dev.laneway.plugins.telegram;

import static java.util.Objects.requireNonNullElse;

import com.pengrad.telegrambot.model.Chat;
import com.pengrad.telegrambot.model.Message;
import com.pengrad.telegrambot.model.User;
import com.pengrad.telegrambot.model.message.origin.MessageOrigin;
import com.pengrad.telegrambot.model.message.origin.MessageOriginChannel;
import com.pengrad.telegrambot.model.message.origin.MessageOriginChat;
import com.pengrad.telegrambot.model.message.origin.MessageOriginHiddenUser;
import com.pengrad.telegrambot.model.message.origin.MessageOriginUser;

/** What Telegram's apps call the author of a message. */
final class Names {
    private static final String UNKNOWN = "unknown";

    private Names() {}

    static String of(User user) {
        String first = requireNonNullElse(user.firstName(), user.id().toString());
        return user.lastName() == null ? first : first + " " + user.lastName();
    }

    static String of(MessageOrigin origin) {
        return switch (origin) {
            case MessageOriginUser user -> of(user.senderUser());
            case MessageOriginHiddenUser hidden -> hidden.senderUserName();
            case MessageOriginChat group -> of(group.senderChat());
            case MessageOriginChannel channel -> of(channel.chat());
            default -> UNKNOWN;
        };
    }

    /** Whose words these are, which for a forward is not its sender. */
    static String ofAuthor(Message message) {
        if (message.forwardOrigin() != null) {
            return of(message.forwardOrigin());
        }
        if (message.senderChat() != null) {
            return of(message.senderChat());
        }
        return message.from() != null ? of(message.from()) : UNKNOWN;
    }

    private static String of(Chat chat) {
        return requireNonNullElse(chat.title(), UNKNOWN);
    }
}

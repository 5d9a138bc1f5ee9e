package dev.laneway.sdk;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * Where a message came from, and so where its reply goes. Text never crosses from one route to another.
 *
 * @param channel the id of the channel; for an account that the operator has named, {@code <channel>/<name>}
 * @param account the bot's identity on that channel
 * @param chat the direct chat or the group
 * @param thread the thread or topic within the chat, if any
 */
public record Route(
        String channel,
        String account,
        String chat,
        @Nullable String thread) {
    /** The account of a channel that has only one. */
    public static final String DEFAULT_ACCOUNT = "default";

    public Route {
        requireNonNull(channel, "channel");
        requireNonNull(account, "account");
        requireNonNull(chat, "chat");
    }

    /**
     * Whether the bot with this identity may send here. A route that configuration names, such as a cron job's, has the
     * default account if its chat has never written, and that stands for whichever bot is connected.
     */
    public boolean isFor(String botAccount) {
        return account.equals(botAccount) || account.equals(DEFAULT_ACCOUNT);
    }

    /** A chat of the default account, outside any thread. */
    public static Route of(String channel, String chat) {
        return new Route(channel, DEFAULT_ACCOUNT, chat, null);
    }
}

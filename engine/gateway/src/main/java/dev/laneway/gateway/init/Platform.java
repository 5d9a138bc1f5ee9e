package dev.laneway.gateway.init;

import java.util.Locale;

/** The chat platforms that a first configuration can connect. WhatsApp is none, since it needs a public address first. */
enum Platform {
    TELEGRAM("a Telegram bot", "\\d+", "numeric user ids"),
    DISCORD("a Discord bot", "\\d+", "numeric user ids"),
    SLACK("a Slack app", "[UW][A-Z0-9]{2,}", "member ids such as U024BE7LH"),
    SIGNAL(
            "a Signal account that signal-cli has",
            Choices.NUMBER + "|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}",
            "numbers such as +15555550100, or UUIDs"),
    IMESSAGE(
            "Messages on this Mac, through imsg",
            Choices.NUMBER + "|[^\\s@${}]+@[\\w.-]+",
            "numbers such as +15555550100, or e-mail addresses");

    final String meaning;
    final String kindOfIds;
    private final String userId;

    Platform(String meaning, String userId, String kindOfIds) {
        this.meaning = meaning;
        this.userId = userId;
        this.kindOfIds = kindOfIds;
    }

    String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    boolean isUserId(String typed) {
        return typed.matches(userId);
    }

    /** The id as the channel gives it, which for an e-mail address is in lower case. */
    String userId(String typed) {
        return this == IMESSAGE ? typed.toLowerCase(Locale.ROOT) : typed;
    }

    /** False where the account may be a person's own. Strangers get no pairing code there, so somebody must be listed. */
    boolean isBot() {
        return this != SIGNAL && this != IMESSAGE;
    }
}

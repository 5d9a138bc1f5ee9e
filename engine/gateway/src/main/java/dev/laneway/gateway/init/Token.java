package dev.laneway.gateway.init;

import java.util.List;

/**
 * A secret that a platform needs.
 *
 * @param key its name in the channel's section
 * @param form a token is typed unseen, so a bad paste is caught while it can still be repeated
 */
record Token(String key, String description, String variable, String origin, String form) {
    static final String BOT = "botToken";
    static final String APP = "appToken";

    static List<Token> of(Platform platform) {
        return switch (platform) {
            case TELEGRAM -> List.of(ofBot(platform, "from @BotFather", "(bot)?\\d+:[\\w-]+"));
            case DISCORD ->
                List.of(ofBot(
                        platform, "from the Bot page of the developer portal", "(Bot )?[\\w-]+\\.[\\w-]+\\.[\\w-]+"));
            case SLACK ->
                List.of(
                        ofBot(platform, "from the page OAuth & Permissions, with its xoxb-", "xoxb-[\\w-]+"),
                        new Token(
                                APP,
                                "The app-level token",
                                "SLACK_APP_TOKEN",
                                "from the page Basic Information, with its xapp-",
                                "xapp-[\\w-]+"));
            case SIGNAL, IMESSAGE -> List.of();
        };
    }

    private static Token ofBot(Platform platform, String origin, String form) {
        return new Token(BOT, "The bot's token", platform.name() + "_BOT_TOKEN", origin, form);
    }
}

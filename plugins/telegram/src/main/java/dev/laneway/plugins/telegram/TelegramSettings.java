package dev.laneway.plugins.telegram;

import com.typesafe.config.Config;
import dev.laneway.sdk.SetupException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import okio.ByteString;

/** The checked values of {@code channels.telegram}. */
record TelegramSettings(String token, String apiUrl, Optional<String> webhookUrl) {
    static final String TOKEN_REFUSED = "Telegram does not accept channels.telegram.botToken.";
    static final String COPY_TOKEN = "Copy the bot's current token from @BotFather.";
    static final String WRONG_TOKEN = TOKEN_REFUSED + " " + COPY_TOKEN;
    static final String REMOVE_WEBHOOK =
            "Remove it with the Bot API's deleteWebhook, or give Laneway a bot of its own.";

    private static final Pattern TOKEN = Pattern.compile("(?:bot)?(\\d+:[\\w-]+)");

    static TelegramSettings from(Config config) {
        if (!config.hasPath("botToken")) {
            throw new SetupException("Set channels.telegram.botToken to the token that @BotFather gave the bot.");
        }
        Matcher token = TOKEN.matcher(config.getString("botToken").strip());
        if (!token.matches()) {
            throw new SetupException("channels.telegram.botToken is not a bot token, which is a number, a colon and"
                    + " a secret. Copy the whole token from @BotFather.");
        }
        String apiUrl = config.getString("apiUrl").strip().replaceFirst("/+(bot)?$", "");
        if (HttpUrl.parse(apiUrl) == null) {
            throw new SetupException("channels.telegram.apiUrl must be an http or https address.");
        }
        Optional<String> webhookUrl = config.hasPath("webhookUrl")
                ? Optional.of(config.getString("webhookUrl").strip())
                : Optional.empty();
        if (webhookUrl.isPresent()
                && (!webhookUrl.get().startsWith("https://") || HttpUrl.parse(webhookUrl.get()) == null)) {
            throw new SetupException("channels.telegram.webhookUrl must be an https address that leads to"
                    + " /hooks/telegram on the gateway.");
        }
        return new TelegramSettings(token.group(1), apiUrl, webhookUrl);
    }

    /** What Telegram shows with each request to the webhook. It follows from the token, and does not reveal it. */
    String webhookSecret() {
        return ByteString.encodeUtf8("webhook secret")
                .hmacSha256(ByteString.encodeUtf8(token))
                .hex();
    }

    /** The token is in every address, and so in whatever quotes one. Only its second half is secret. */
    String redact(String text) {
        return text.replace(token.substring(token.indexOf(':') + 1), "<secret>");
    }

    @Override
    public String toString() {
        return redact(apiUrl);
    }
}

package dev.laneway.plugins.telegram;

import com.pengrad.telegrambot.model.User;
import com.pengrad.telegrambot.model.WebhookInfo;
import com.pengrad.telegrambot.request.GetMe;
import com.pengrad.telegrambot.request.GetWebhookInfo;
import com.typesafe.config.Config;
import dev.laneway.sdk.check.CheckResult;
import dev.laneway.sdk.net.Network;
import java.util.List;
import okhttp3.HttpUrl;

/** Asks Telegram about the bot. It never polls, which would end a running gateway's poll. */
final class TelegramCheck {
    private TelegramCheck() {}

    static List<CheckResult> run(Config config) {
        TelegramSettings settings = TelegramSettings.from(config);
        try (BotApi api = new BotApi(settings)) {
            User bot = api.call(new GetMe()).user();
            return List.of(judge(bot, api.call(new GetWebhookInfo()).webhookInfo()));
        } catch (BotApiException failure) {
            return List.of(explain(failure, settings));
        }
    }

    private static CheckResult judge(User bot, WebhookInfo webhook) {
        String subject = "bot @" + bot.username();
        // The webhook's address is not shown, since it often holds a secret.
        if (webhook.url() != null && !webhook.url().isEmpty()) {
            return CheckResult.failed(
                    subject, "It has a webhook, so Telegram allows no polling.", TelegramSettings.REMOVE_WEBHOOK);
        }
        return CheckResult.passed(
                subject,
                "Telegram accepts the token."
                        + (Boolean.FALSE.equals(bot.canReadAllGroupMessages())
                                ? " Privacy mode is on, so in groups it may see only commands and replies to itself."
                                : ""));
    }

    private static CheckResult explain(BotApiException failure, TelegramSettings settings) {
        String remedy = switch (failure.status()) {
            case 401 -> TelegramSettings.COPY_TOKEN;
            case 404 -> TelegramSettings.COPY_TOKEN + " If it is right, check channels.telegram.apiUrl.";
            case BotApiException.NOT_SENT ->
                Network.current().remedy(HttpUrl.get(settings.apiUrl()).uri(), failure);
            default -> "Try again later. If it lasts, check channels.telegram.apiUrl and any proxy on the way.";
        };
        return CheckResult.failed(
                "bot", failure.status() == 401 ? TelegramSettings.TOKEN_REFUSED : failure.getMessage(), remedy);
    }
}

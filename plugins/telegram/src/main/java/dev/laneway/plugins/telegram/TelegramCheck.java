package dev.laneway.plugins.telegram;

import com.pengrad.telegrambot.model.User;
import com.pengrad.telegrambot.model.WebhookInfo;
import com.typesafe.config.Config;
import dev.laneway.sdk.check.CheckResult;
import dev.laneway.sdk.net.Network;
import java.util.List;
import java.util.Optional;
import okhttp3.HttpUrl;

/** Asks Telegram about the bot. It never polls, which would end a running gateway's poll. */
final class TelegramCheck {
    private TelegramCheck() {}

    static List<CheckResult> run(Config config) {
        TelegramSettings settings = TelegramSettings.from(config);
        try (BotApi api = new BotApi(settings)) {
            User bot = api.bot();
            return List.of(judge(bot, api.webhookInfo(), settings));
        } catch (BotApiException failure) {
            return List.of(explain(failure, settings));
        }
    }

    // A webhook's address is not shown, since it often holds a secret.
    private static CheckResult judge(User bot, WebhookInfo webhook, TelegramSettings settings) {
        String subject = "bot @" + bot.username();
        String actual = Webhook.address(webhook);
        String wanted = settings.webhookUrl().orElse("");
        if (!actual.isEmpty() && !actual.equals(wanted)) {
            return CheckResult.failed(
                    subject,
                    wanted.isEmpty()
                            ? "It has a webhook, so Telegram allows no polling."
                            : "Its webhook is not channels.telegram.webhookUrl.",
                    "If this gateway set it, the next start mends that. Otherwise it is another program's. "
                            + TelegramSettings.REMOVE_WEBHOOK);
        }
        Optional<String> failure = Webhook.failure(webhook, settings);
        if (failure.isPresent()) {
            return CheckResult.failed(subject, failure.get(), Webhook.CHECK_THE_WAY);
        }
        String mode = actual.isEmpty() ? " The next start sets the webhook." : " The webhook is set.";
        return CheckResult.passed(
                subject,
                "Telegram accepts the token."
                        + (wanted.isEmpty() ? "" : mode)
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

package dev.laneway.plugins.telegram;

import static java.util.Objects.requireNonNullElse;

import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.pengrad.telegrambot.model.WebhookInfo;
import com.pengrad.telegrambot.request.DeleteWebhook;
import com.pengrad.telegrambot.request.SetWebhook;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.channel.Backoff;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.channel.WebhookRequest;
import dev.laneway.sdk.channel.WebhookResponse;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import okio.ByteString;

/**
 * The bot's webhook: sets it, removes it, takes its requests and watches it.
 *
 * <p>Another service may depend on a webhook, so only one that this gateway set is ever replaced or removed. The state
 * holds a fingerprint of each address from before it is set until Telegram has confirmed a later one.
 */
final class Webhook {
    static final String CHECK_THE_WAY =
            "Check that the gateway runs, and that channels.telegram.webhookUrl leads to its /hooks/telegram.";

    private static final String SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token";
    private static final Duration RECENT = Duration.ofMinutes(10);

    private final TelegramSettings settings;
    private final BotApi api;
    private final String keyPrefix;
    private final ChannelContext context;
    private final UpdateIntake intake;

    // Whoever has just started the gateway is likely to be trying it.
    private final Backoff pauses = new Backoff(Duration.ofSeconds(1), Duration.ofMinutes(1));
    private Health health = new Health.Healthy();

    Webhook(TelegramSettings settings, BotApi api, String account, ChannelContext context, UpdateIntake intake) {
        this.settings = settings;
        this.api = api;
        this.keyPrefix = account + "/webhook/";
        this.context = context;
        this.intake = intake;
    }

    /** Empty if the bot has no webhook. */
    static String address(WebhookInfo info) {
        return requireNonNullElse(info.url(), "");
    }

    /** Why updates are piling up, if they are. Telegram keeps its last error after it has got through again. */
    static Optional<String> failure(WebhookInfo info, TelegramSettings settings) {
        int waiting = requireNonNullElse(info.pendingUpdateCount(), 0);
        Instant failedAt = Instant.ofEpochSecond(requireNonNullElse(info.lastErrorDate(), 0));
        return waiting > 0 && failedAt.isAfter(Instant.now().minus(RECENT))
                ? Optional.of(settings.redact("Telegram cannot deliver to the webhook, and has " + waiting
                        + " waiting: " + info.lastErrorMessage() + "."))
                : Optional.empty();
    }

    /** Switches Telegram to the configured mode. The updates that wait there are kept. */
    void applySettings() throws IOException, InterruptedException {
        Set<String> ours = Set.copyOf(context.state().withPrefix(keyPrefix).keySet());
        String wanted = settings.webhookUrl().orElse("");
        if (wanted.isEmpty() && ours.isEmpty()) {
            return;
        }
        String actual = address(api.webhookInfo());
        if (wanted.isEmpty()) {
            if (ours.contains(key(actual))) {
                api.call(new DeleteWebhook());
            }
        } else if (actual.isEmpty() || actual.equals(wanted) || ours.contains(key(actual))) {
            context.state().put(key(wanted), "set");
            set(wanted);
        } else {
            throw new SetupException(
                    "This bot has a webhook that the gateway did not set. " + TelegramSettings.REMOVE_WEBHOOK);
        }
        for (String key : ours) {
            if (!key.equals(key(wanted))) {
                context.state().remove(key);
            }
        }
    }

    WebhookResponse handle(WebhookRequest request) throws IOException, InterruptedException {
        if (settings.webhookUrl().isEmpty()) {
            return WebhookResponse.text(404, "This channel polls, and has no webhook.");
        }
        if (!request.hasSecret(SECRET_HEADER, settings.webhookSecret())) {
            return WebhookResponse.text(401, "The secret token is wrong.");
        }
        if (!request.method().equals("POST")) {
            return WebhookResponse.text(405, "An update must be posted.");
        }
        Optional<JsonObject> update = update(request.text());
        if (update.isEmpty()) {
            return WebhookResponse.text(400, "The body is not an update.");
        }
        UpdateIntake.Arrival arrival = intake.sort(update.get());
        try {
            intake.store(List.of(arrival));
        } catch (IOException full) {
            if (!intake.passIfCommand(arrival)) {
                throw full;
            }
        }
        return WebhookResponse.ok();
    }

    /** Waits, and asks Telegram how the webhook is. A broken one would otherwise look like a quiet chat. */
    void watch() throws InterruptedException {
        pauses.pause();
        Health now = problem().<Health>map(Health.Degraded::new).orElseGet(Health.Healthy::new);
        // Stopping cuts the call short, which says nothing about the webhook.
        if (!Thread.currentThread().isInterrupted() && !now.equals(health)) {
            health = now;
            context.report(now);
        }
    }

    private Optional<String> problem() {
        try {
            WebhookInfo info = api.webhookInfo();
            return settings.webhookUrl().equals(Optional.of(address(info)))
                    ? failure(info, settings).map(failure -> failure + " " + CHECK_THE_WAY)
                    : Optional.of("Another program has changed or removed this bot's webhook. Stop it, and start the"
                            + " gateway again.");
        } catch (BotApiException e) {
            if (e.status() == 401) {
                throw new SetupException(TelegramSettings.WRONG_TOKEN);
            }
            return Optional.of(e.getMessage());
        }
    }

    private void set(String address) throws BotApiException {
        try {
            api.call(new SetWebhook()
                    .url(address)
                    .secretToken(settings.webhookSecret())
                    .allowedUpdates(UpdateIntake.KINDS.toArray(String[]::new))
                    // Telegram promises no order among several connections.
                    .maxConnections(1));
        } catch (BotApiException e) {
            // A new name may not have reached Telegram's resolver yet.
            if (e.status() == 400 && !e.says("resolve")) {
                throw new SetupException("Telegram does not take channels.telegram.webhookUrl. " + e.getMessage());
            }
            throw e;
        }
    }

    // An address often holds a secret.
    private String key(String address) {
        return keyPrefix + ByteString.encodeUtf8(address).sha256().hex();
    }

    private static Optional<JsonObject> update(String body) {
        try {
            return JsonParser.parseString(body) instanceof JsonObject json
                            && UpdateIntake.idOf(json).isPresent()
                    ? Optional.of(json)
                    : Optional.empty();
        } catch (JsonParseException e) {
            return Optional.empty();
        }
    }
}

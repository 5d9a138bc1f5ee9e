package dev.laneway.plugins.telegram;

import com.typesafe.config.Config;
import dev.laneway.sdk.PluginConfig;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.BotChannel;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.WebhookChannel;
import dev.laneway.sdk.channel.WebhookRequest;
import dev.laneway.sdk.channel.WebhookResponse;
import dev.laneway.sdk.check.CheckResult;
import dev.laneway.sdk.check.OnlineCheck;
import jakarta.inject.Inject;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** A Telegram bot as a channel. The client library is loaded by the first start, not with this class. */
public final class TelegramChannel extends BotChannel<TelegramBot> implements WebhookChannel, OnlineCheck {
    private final Config config;

    @Inject
    public TelegramChannel(@PluginConfig Config config) {
        super("Telegram");
        // Now and not only at the start, so that doctor sees a wrong value and a reload keeps the bot that works.
        var unused = TelegramSettings.from(config);
        this.config = config;
    }

    @Override
    protected TelegramBot connect(ChannelContext context) throws IOException, InterruptedException {
        return TelegramBot.connect(config, context);
    }

    @Override
    public WebhookResponse handle(WebhookRequest request) throws IOException, InterruptedException {
        return connected().handle(request);
    }

    @Override
    public List<CheckResult> checkOnline() {
        return TelegramCheck.run(config);
    }

    @Override
    public int maxTextLength() {
        return HtmlRenderer.MAX_TEXT;
    }

    @Override
    public int formattedLength(String markdown) {
        return HtmlRenderer.length(markdown);
    }

    /** Telegram publishes no limit. This many still fit on a screen. */
    @Override
    public int maxButtons() {
        return 20;
    }

    /** The indicator lasts five seconds. */
    @Override
    public Duration typingInterval() {
        return Duration.ofSeconds(4);
    }

    /** Telegram advises one message a second in a chat, and 20 a minute in a group, whose id is negative. */
    @Override
    public Duration editInterval(Route route) {
        return Duration.ofSeconds(route.chat().startsWith("-") ? 3 : 1);
    }
}

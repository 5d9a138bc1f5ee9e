package dev.laneway.plugins.telegram;

import com.typesafe.config.Config;
import dev.laneway.sdk.PluginConfig;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.EditingChannel;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.ReceiptChannel;
import dev.laneway.sdk.channel.SendResult;
import dev.laneway.sdk.channel.TypingChannel;
import dev.laneway.sdk.check.CheckResult;
import dev.laneway.sdk.check.OnlineCheck;
import jakarta.inject.Inject;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A Telegram bot as a channel. The client library is loaded by the first start, not with this class. */
public final class TelegramChannel implements TypingChannel, EditingChannel, ReceiptChannel, OnlineCheck {
    private static final SendResult NOT_CONNECTED =
            new SendResult.RetryAfter(Duration.ZERO, "The Telegram channel is not connected");

    private final Config config;
    private final AtomicReference<@Nullable TelegramConnection> connection = new AtomicReference<>();

    @Inject
    public TelegramChannel(@PluginConfig Config config) {
        this.config = config;
    }

    @Override
    public void start(ChannelContext context) throws IOException, InterruptedException {
        stop();
        connection.set(TelegramConnection.open(config, context));
    }

    @Override
    public void stop() throws InterruptedException {
        TelegramConnection open = connection.getAndSet(null);
        if (open != null) {
            open.close();
        }
    }

    @Override
    public SendResult send(OutboundMessage message) throws InterruptedException {
        TelegramConnection open = connection.get();
        return open == null ? NOT_CONNECTED : open.writer().send(message);
    }

    @Override
    public SendResult edit(String messageId, OutboundMessage message) throws InterruptedException {
        TelegramConnection open = connection.get();
        return open == null ? NOT_CONNECTED : open.writer().edit(messageId, message);
    }

    @Override
    public void typing(Route route) throws IOException {
        TelegramConnection open = connection.get();
        if (open != null) {
            open.writer().typing(route);
        }
    }

    @Override
    public void mark(Route route, String messageId, Receipt receipt) throws IOException {
        TelegramConnection open = connection.get();
        if (open != null) {
            open.writer().mark(route, messageId, receipt);
        }
    }

    @Override
    public List<CheckResult> checkOnline() {
        return TelegramCheck.run(config);
    }

    @Override
    public int maxTextLength() {
        return HtmlRenderer.MAX_TEXT;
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

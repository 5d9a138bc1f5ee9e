package dev.laneway.plugins.discord;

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

/** A Discord bot as a channel. The client library is loaded by the first start, not with this class. */
public final class DiscordChannel implements TypingChannel, EditingChannel, ReceiptChannel, OnlineCheck {
    private static final SendResult NOT_CONNECTED =
            new SendResult.RetryAfter(Duration.ZERO, "The Discord channel is not connected");

    private final Config config;
    private final Duration firstIdentifyGap;
    private final AtomicReference<@Nullable DiscordConnection> connection = new AtomicReference<>();

    @Inject
    public DiscordChannel(@PluginConfig Config config) {
        this(config, IdentifyBackoff.FIRST_GAP);
    }

    DiscordChannel(Config config, Duration firstIdentifyGap) {
        this.config = config;
        this.firstIdentifyGap = firstIdentifyGap;
    }

    @Override
    public void start(ChannelContext context) throws IOException, InterruptedException {
        stop();
        connection.set(DiscordConnection.open(config, context, firstIdentifyGap));
    }

    @Override
    public void stop() throws InterruptedException {
        DiscordConnection open = connection.getAndSet(null);
        if (open != null) {
            open.close();
        }
    }

    @Override
    public SendResult send(OutboundMessage message) throws InterruptedException {
        DiscordConnection open = connection.get();
        return open == null ? NOT_CONNECTED : open.writer().send(message);
    }

    @Override
    public SendResult edit(String messageId, OutboundMessage message) throws InterruptedException {
        DiscordConnection open = connection.get();
        return open == null ? NOT_CONNECTED : open.writer().edit(messageId, message);
    }

    @Override
    public void typing(Route route) throws IOException, InterruptedException {
        DiscordConnection open = connection.get();
        if (open != null) {
            open.writer().typing(route);
        }
    }

    @Override
    public void mark(Route route, String messageId, Receipt receipt) throws IOException, InterruptedException {
        DiscordConnection open = connection.get();
        if (open != null) {
            open.writer().mark(route, messageId, receipt);
        }
    }

    @Override
    public List<CheckResult> checkOnline() throws InterruptedException {
        return DiscordCheck.run(config);
    }

    @Override
    public int maxTextLength() {
        return MessageWriter.MAX_TEXT;
    }

    /** Discord promises to honour a nonce for "a few minutes"; two is the least that this can mean. */
    @Override
    public Duration idempotencyWindow() {
        return Duration.ofMinutes(2);
    }

    /** The indicator lasts ten seconds. */
    @Override
    public Duration typingInterval() {
        return Duration.ofSeconds(8);
    }

    /** Discord publishes no rate for edits. This is under the customary five in five seconds. */
    @Override
    public Duration editInterval(Route route) {
        return Duration.ofMillis(1200);
    }
}

package dev.laneway.plugins.whatsapp;

import com.typesafe.config.Config;
import dev.laneway.sdk.PluginConfig;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.ButtonChannel;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.FileSendingChannel;
import dev.laneway.sdk.channel.InboxChannel;
import dev.laneway.sdk.channel.InboxEvent;
import dev.laneway.sdk.channel.OutboundFile;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.ReceiptChannel;
import dev.laneway.sdk.channel.SendResult;
import dev.laneway.sdk.channel.TypingChannel;
import dev.laneway.sdk.channel.WebhookChannel;
import dev.laneway.sdk.channel.WebhookRequest;
import dev.laneway.sdk.channel.WebhookResponse;
import dev.laneway.sdk.check.CheckResult;
import dev.laneway.sdk.check.OnlineCheck;
import dev.laneway.sdk.net.Network;
import jakarta.inject.Inject;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A business number as a channel. WhatsApp lets no sent message be changed, so this is no {@code BotChannel}. */
public final class WhatsappChannel
        implements WebhookChannel,
                InboxChannel,
                TypingChannel,
                ReceiptChannel,
                ButtonChannel,
                FileSendingChannel,
                OnlineCheck {
    private static final String STOPPED = "The WhatsApp channel is not connected";

    private final WhatsappSettings settings;
    private final Network network;
    private final AtomicReference<@Nullable WhatsappBot> bot = new AtomicReference<>();

    @Inject
    public WhatsappChannel(@PluginConfig Config config) {
        this(config, Network.current());
    }

    WhatsappChannel(Config config, Network network) {
        settings = WhatsappSettings.from(config);
        this.network = network;
    }

    @Override
    public void start(ChannelContext context) throws IOException, InterruptedException {
        stop();
        bot.set(WhatsappBot.connect(settings, network, context));
    }

    @Override
    public void stop() throws InterruptedException {
        WhatsappBot connected = bot.getAndSet(null);
        if (connected != null) {
            connected.disconnect();
        }
    }

    @Override
    public WebhookResponse handle(WebhookRequest request) throws IOException, InterruptedException {
        return connected().webhook.handle(request);
    }

    @Override
    public List<ChannelEvent> parse(InboxEvent event) throws IOException {
        return connected().parse(event);
    }

    @Override
    public SendResult send(OutboundMessage message) throws InterruptedException {
        return post(message.route(), writer -> writer.send(message));
    }

    @Override
    public SendResult sendFile(OutboundFile file) throws InterruptedException {
        return post(file.route(), writer -> writer.sendFile(file));
    }

    @Override
    public void typing(Route route) throws IOException, InterruptedException {
        connected().writer.typing(route.chat());
    }

    @Override
    public void mark(Route route, String messageId, Receipt receipt) throws IOException, InterruptedException {
        connected().writer.mark(route.chat(), messageId, receipt);
    }

    @Override
    public List<CheckResult> checkOnline() throws InterruptedException {
        return WhatsappCheck.run(settings, network);
    }

    @Override
    public int maxTextLength() {
        return 4096;
    }

    @Override
    public int formattedLength(String markdown) {
        return MessageWriter.format(markdown).length();
    }

    @Override
    public int maxButtons() {
        return 3;
    }

    /** Meta's requests have up to 3 MB. */
    @Override
    public int maxBodyBytes() {
        return 3 << 20;
    }

    /** The indicator lasts 25 seconds. */
    @Override
    public Duration typingInterval() {
        return Duration.ofSeconds(20);
    }

    private SendResult post(Route route, WhatsappBot.Post post) throws InterruptedException {
        WhatsappBot connected = bot.get();
        return connected == null ? new SendResult.RetryAfter(Duration.ZERO, STOPPED) : connected.post(route, post);
    }

    private WhatsappBot connected() throws IOException {
        return Optional.ofNullable(bot.get()).orElseThrow(() -> new IOException(STOPPED));
    }
}

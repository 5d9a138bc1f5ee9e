package dev.laneway.plugins.imessage;

import com.typesafe.config.Config;
import dev.laneway.markdown.StyledText;
import dev.laneway.sdk.PluginConfig;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.FileSendingChannel;
import dev.laneway.sdk.channel.InboxChannel;
import dev.laneway.sdk.channel.InboxEvent;
import dev.laneway.sdk.channel.OutboundFile;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.SendResult;
import dev.laneway.sdk.channel.TypingChannel;
import dev.laneway.sdk.check.CheckResult;
import dev.laneway.sdk.check.OnlineCheck;
import dev.laneway.sdk.check.StartCheck;
import jakarta.inject.Inject;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The Messages app of a Mac as a channel, through imsg. No library is loaded before the first start. */
public final class ImessageChannel implements InboxChannel, FileSendingChannel, TypingChannel, OnlineCheck, StartCheck {
    private static final String NOT_CONNECTED = "The iMessage channel is not connected";
    private static final SendResult STOPPED = new SendResult.RetryAfter(Duration.ZERO, NOT_CONNECTED);

    private final ImessageSettings settings;
    private final AtomicReference<@Nullable Imsg> current = new AtomicReference<>();

    @Inject
    public ImessageChannel(@PluginConfig Config config) {
        this(ImessageSettings.from(config));
    }

    ImessageChannel(ImessageSettings settings) {
        this.settings = settings;
    }

    @Override
    public void start(ChannelContext context) throws IOException, InterruptedException {
        stop();
        current.set(Imsg.connect(settings, context));
    }

    @Override
    public void stop() throws InterruptedException {
        Imsg imsg = current.getAndSet(null);
        if (imsg != null) {
            imsg.disconnect();
        }
    }

    @Override
    public List<ChannelEvent> parse(InboxEvent event) throws IOException, InterruptedException {
        Imsg imsg = current.get();
        if (imsg == null) {
            throw new IOException(NOT_CONNECTED);
        }
        return imsg.reader().read(event);
    }

    @Override
    public SendResult send(OutboundMessage message) throws InterruptedException {
        Imsg imsg = current.get();
        return imsg == null ? STOPPED : imsg.writer().send(message);
    }

    @Override
    public SendResult sendFile(OutboundFile file) throws InterruptedException {
        Imsg imsg = current.get();
        return imsg == null ? STOPPED : imsg.writer().sendFile(file);
    }

    @Override
    public void typing(Route route) throws IOException, InterruptedException {
        Imsg imsg = current.get();
        if (imsg != null) {
            imsg.writer().typing(route);
        }
    }

    @Override
    public Duration typingInterval() {
        return Duration.ofSeconds(30);
    }

    @Override
    public int formattedLength(String markdown) {
        return StyledText.of(markdown).text().length();
    }

    @Override
    public List<CheckResult> checkStart() throws InterruptedException {
        return List.of(ImessageCheck.run(settings));
    }

    /** imsg has no call that asks Apple anything without sending. */
    @Override
    public List<CheckResult> checkOnline() throws InterruptedException {
        return checkStart();
    }
}

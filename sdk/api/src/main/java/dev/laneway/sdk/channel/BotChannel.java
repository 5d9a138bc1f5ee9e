package dev.laneway.sdk.channel;

import dev.laneway.sdk.Route;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * A base for a channel whose platform has typing indicators, edits and reactions. It holds what belongs to one start,
 * and so keeps rule CHANNEL-6. While the channel is stopped, a send is put off, and an indicator or a mark is left out.
 */
public abstract class BotChannel implements TypingChannel, EditingChannel, ReceiptChannel {
    private final SendResult notConnected;
    private final AtomicReference<@Nullable Bot> bot = new AtomicReference<>();

    /** Takes the platform's name as people write it. */
    protected BotChannel(String platform) {
        notConnected = new SendResult.RetryAfter(Duration.ZERO, "The " + platform + " channel is not connected");
    }

    /** Does the work of {@link ChannelAdapter#start}. If it throws, it must leave nothing open. */
    protected abstract Bot connect(ChannelContext context) throws IOException, InterruptedException;

    @Override
    public final void start(ChannelContext context) throws IOException, InterruptedException {
        stop();
        bot.set(connect(context));
    }

    @Override
    public final void stop() throws InterruptedException {
        Bot connected = bot.getAndSet(null);
        if (connected != null) {
            connected.disconnect();
        }
    }

    @Override
    public final SendResult send(OutboundMessage message) throws InterruptedException {
        Bot connected = bot.get();
        return connected == null ? notConnected : connected.writer().send(message);
    }

    @Override
    public final SendResult edit(String messageId, OutboundMessage message) throws InterruptedException {
        Bot connected = bot.get();
        return connected == null ? notConnected : connected.writer().edit(messageId, message);
    }

    @Override
    public final void typing(Route route) throws IOException, InterruptedException {
        Bot connected = bot.get();
        if (connected != null) {
            connected.writer().typing(route);
        }
    }

    @Override
    public final void mark(Route route, String messageId, Receipt receipt) throws IOException, InterruptedException {
        Bot connected = bot.get();
        if (connected != null) {
            connected.writer().mark(route, messageId, receipt);
        }
    }

    /** The bot, from a start to the next stop. */
    public interface Bot {
        Writer writer();

        /** Called once. Returns when nothing more is received. */
        void disconnect() throws InterruptedException;
    }

    /** What a connected bot does in a chat. Each method has the contract of the channel's method of that name. */
    public interface Writer {
        SendResult send(OutboundMessage message) throws InterruptedException;

        SendResult edit(String messageId, OutboundMessage message) throws InterruptedException;

        void typing(Route route) throws IOException, InterruptedException;

        void mark(Route route, String messageId, Receipt receipt) throws IOException, InterruptedException;
    }
}

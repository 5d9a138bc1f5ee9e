package dev.laneway.sdk.channel;

import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.Route;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * A base for a channel whose platform has typing indicators, edits, reactions, buttons and files. It holds what belongs
 * to one start, and so keeps rule CHANNEL-6. While the channel is stopped, a send is put off, and an indicator or a mark
 * is left out.
 *
 * <p>The engine repeats a send whose fate is unknown only so often. An outage must not use that up, so after such a send
 * the next ones are put off until the platform {@linkplain Bot#ping answers} again.
 *
 * @param <B> the plugin's own bot
 */
public abstract class BotChannel<B extends BotChannel.Bot>
        implements TypingChannel, EditingChannel, ReceiptChannel, ButtonChannel, FileSendingChannel, InboxChannel {
    private final String platform;
    private final AtomicReference<@Nullable B> bot = new AtomicReference<>();
    private volatile boolean inDoubt;

    /** Takes the platform's name as people write it. */
    protected BotChannel(String platform) {
        this.platform = platform;
    }

    /**
     * The commands that a platform's menu can hold: at most 100, with plain names and descriptions cut to this length.
     * Plugins add commands too, and one that the platform refused would cost the whole menu.
     */
    public static List<ChatCommand> menu(List<ChatCommand> commands, int descriptionLength) {
        return commands.stream()
                .filter(command -> command.name().matches("[a-z0-9_]{1,32}"))
                .limit(100)
                .map(command -> {
                    String text = command.description().isBlank() ? command.name() : command.description();
                    int end = Math.min(text.length(), descriptionLength);
                    String cut = text.substring(0, Character.isHighSurrogate(text.charAt(end - 1)) ? end - 1 : end);
                    return new ChatCommand(command.name(), cut, command.takesArguments());
                })
                .toList();
    }

    /** Does the work of {@link ChannelAdapter#start}. If it throws, it must leave nothing open. */
    protected abstract B connect(ChannelContext context) throws IOException, InterruptedException;

    /**
     * The bot of the current start.
     *
     * @throws IOException if the channel is stopped
     */
    protected final B connected() throws IOException {
        return Optional.ofNullable(bot.get())
                .orElseThrow(() -> new IOException("The " + platform + " channel is not connected"));
    }

    @Override
    public final void start(ChannelContext context) throws IOException, InterruptedException {
        stop();
        bot.set(connect(context));
    }

    @Override
    public final void stop() throws InterruptedException {
        B connected = bot.getAndSet(null);
        if (connected != null) {
            connected.disconnect();
        }
    }

    @Override
    public final List<ChannelEvent> parse(InboxEvent event) throws IOException {
        return connected().parse(event);
    }

    @Override
    public final SendResult send(OutboundMessage message) throws InterruptedException {
        return write(message.route(), writer -> writer.send(message));
    }

    @Override
    public final SendResult edit(String messageId, OutboundMessage message) throws InterruptedException {
        return write(message.route(), writer -> writer.edit(messageId, message));
    }

    @Override
    public final SendResult sendFile(OutboundFile file) throws InterruptedException {
        Attachment content = file.file();
        return write(
                file.route(),
                writer -> writer.upload(file.route(), file.safeName(), content.bytes(), file.idempotencyKey()));
    }

    @Override
    public final void typing(Route route) throws IOException, InterruptedException {
        B connected = bot.get();
        if (connected != null) {
            connected.writer().typing(route);
        }
    }

    @Override
    public final void mark(Route route, String messageId, Receipt receipt) throws IOException, InterruptedException {
        B connected = bot.get();
        if (connected != null) {
            connected.writer().mark(route, messageId, receipt);
        }
    }

    private SendResult write(Route route, Write write) throws InterruptedException {
        try {
            B connected = connected();
            if (!route.isFor(connected.account())) {
                return new SendResult.Refused("The reply belongs to the " + platform + " bot " + route.account()
                        + ", and the token is that of " + connected.account());
            }
            SendResult result = outage(connected).orElse(null);
            return result != null ? result : new SendResult.Sent(write.with(connected.writer()));
        } catch (PlatformException failure) {
            SendResult result = failure.asSendResult();
            if (result instanceof SendResult.Unknown) {
                inDoubt = true;
            }
            return result;
        } catch (IOException notSent) {
            return new SendResult.RetryAfter(Duration.ZERO, String.valueOf(notSent.getMessage()));
        }
    }

    private Optional<SendResult> outage(B connected) throws InterruptedException {
        if (inDoubt) {
            try {
                connected.ping();
            } catch (PlatformException failure) {
                return Optional.of(new SendResult.RetryAfter(failure.retryAfter(), failure.getMessage()));
            }
            inDoubt = false;
        }
        return Optional.empty();
    }

    /** The bot, from a start to the next stop. */
    public interface Bot {
        /** Its identity, as in {@link Route#account()}. */
        String account();

        Writer writer();

        /** As {@link InboxChannel#parse}. */
        List<ChannelEvent> parse(InboxEvent event) throws IOException;

        /** Makes a call that changes nothing, to see whether the platform is up. */
        void ping() throws PlatformException, InterruptedException;

        /** Called once. Returns when nothing more is received. */
        void disconnect() throws InterruptedException;
    }

    /**
     * What a connected bot does in a chat. A method that posts gives the message's id. If it throws a
     * {@link PlatformException}, that says what became of the post. Any other {@link IOException} means that nothing was
     * sent, and that it is worth another try.
     */
    public interface Writer {
        String send(OutboundMessage message) throws IOException, InterruptedException;

        String edit(String messageId, OutboundMessage message) throws IOException, InterruptedException;

        /** Posts a file. Its name is short, and holds no slash, quote or control character. */
        String upload(Route route, String name, byte[] content, String idempotencyKey)
                throws IOException, InterruptedException;

        void typing(Route route) throws IOException, InterruptedException;

        void mark(Route route, String messageId, Receipt receipt) throws IOException, InterruptedException;
    }

    private interface Write {
        String with(Writer writer) throws IOException, InterruptedException;
    }
}

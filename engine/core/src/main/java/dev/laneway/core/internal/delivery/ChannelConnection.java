package dev.laneway.core.internal.delivery;

import static java.util.Objects.requireNonNull;

import dev.laneway.core.internal.plugin.Extension;
import dev.laneway.core.internal.time.Deadlines;
import dev.laneway.core.message.ReplyPart;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.channel.ButtonChannel;
import dev.laneway.sdk.channel.ChannelAdapter;
import dev.laneway.sdk.channel.EditingChannel;
import dev.laneway.sdk.channel.FileSendingChannel;
import dev.laneway.sdk.channel.OutboundFile;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.ReceiptChannel;
import dev.laneway.sdk.channel.SendResult;
import dev.laneway.sdk.channel.TypingChannel;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A channel that has started. Every call into it has a time limit, and its failure never escapes as an exception. */
public final class ChannelConnection {
    private static final Logger LOG = LoggerFactory.getLogger(ChannelConnection.class);
    private static final int MIN_TEXT_LENGTH = 100;

    /** For a method that must not block, and that a run waits for. */
    private static final Duration NON_BLOCKING_LIMIT = Duration.ofSeconds(1);

    /** For measuring a whole reply, which may have millions of characters. */
    private static final Duration MEASURING_LIMIT = Duration.ofSeconds(20);

    private final Extension<ChannelAdapter> channel;
    private final Deadlines deadlines;
    private final Runnable confirmHold;
    private final int maxTextLength;
    private final Duration idempotencyWindow;
    private final Optional<Duration> typingInterval;
    private final boolean formats;
    private final int maxButtons;
    private final long maxFileBytes;

    /**
     * Reads the channel's limits, so it runs plugin code on the calling thread.
     *
     * @param confirmHold comes before all that the platform would see. It returns once the account is known to be still this
     *     node's, and throws a {@link CompletionException} if it is not.
     */
    public ChannelConnection(Extension<ChannelAdapter> channel, Deadlines deadlines, Runnable confirmHold)
            throws Exception {
        this.confirmHold = confirmHold;
        this.channel = channel;
        this.deadlines = deadlines;
        maxTextLength = channel.call(ChannelAdapter::maxTextLength);
        if (maxTextLength < MIN_TEXT_LENGTH) {
            throw new SetupException(
                    "its maxTextLength() is " + maxTextLength + ", and must be at least " + MIN_TEXT_LENGTH);
        }
        idempotencyWindow = requireNonNull(channel.call(ChannelAdapter::idempotencyWindow), "idempotencyWindow()");
        typingInterval = channel.call(adapter ->
                adapter instanceof TypingChannel typing ? Optional.of(typing.typingInterval()) : Optional.empty());
        maxButtons = channel.call(adapter -> adapter instanceof ButtonChannel buttons ? buttons.maxButtons() : 0);
        maxFileBytes = channel.call(adapter -> adapter instanceof FileSendingChannel files ? files.maxFileBytes() : 0L);
        // Measuring takes a thread and a timer for each reply, which a channel that does not format is spared.
        formats = channel.call(adapter -> !adapter.getClass()
                .getMethod("formattedLength", String.class)
                .getDeclaringClass()
                .equals(ChannelAdapter.class));
    }

    String id() {
        return channel.id();
    }

    int maxTextLength() {
        return maxTextLength;
    }

    /** The length to split these parts to. If the channel fails to measure them, its formatting is not counted. */
    int chunkLength(List<ReplyPart> parts) {
        int unformatted = ChunkLength.unformatted(maxTextLength);
        return formats
                ? attempt(
                        "formattedLength",
                        MEASURING_LIMIT,
                        adapter -> ChunkLength.formatted(parts, maxTextLength, adapter::formattedLength),
                        why -> unformatted)
                : unformatted;
    }

    int maxButtons() {
        return maxButtons;
    }

    long maxFileBytes() {
        return maxFileBytes;
    }

    Duration idempotencyWindow() {
        return idempotencyWindow;
    }

    Optional<Duration> typingInterval() {
        return typingInterval;
    }

    boolean is(Class<? extends ChannelAdapter> capability) {
        return channel.is(capability);
    }

    SendResult send(OutboundMessage message) {
        confirmHold.run();
        return attempt("send", ChannelAdapter.TIME_LIMIT, adapter -> adapter.send(message), SendResult.Unknown::new);
    }

    SendResult sendFile(OutboundFile file) {
        confirmHold.run();
        return attempt(
                "sendFile",
                ChannelAdapter.TIME_LIMIT,
                adapter -> ((FileSendingChannel) adapter).sendFile(file),
                SendResult.Unknown::new);
    }

    SendResult edit(String messageId, OutboundMessage message) {
        confirmHold.run();
        return attempt(
                "edit",
                ChannelAdapter.TIME_LIMIT,
                adapter -> ((EditingChannel) adapter).edit(messageId, message),
                SendResult.Unknown::new);
    }

    Duration editInterval(Route route, Duration otherwise) {
        return is(EditingChannel.class)
                ? attempt(
                        "editInterval",
                        NON_BLOCKING_LIMIT,
                        adapter -> ((EditingChannel) adapter).editInterval(route),
                        why -> otherwise)
                : otherwise;
    }

    void typing(Route route) {
        hint("typing", adapter -> {
            ((TypingChannel) adapter).typing(route);
            return true;
        });
    }

    void mark(Route route, String messageId, ReceiptChannel.Receipt receipt) {
        hint("mark", adapter -> {
            ((ReceiptChannel) adapter).mark(route, messageId, receipt);
            return true;
        });
    }

    private void hint(String method, Extension.Call<ChannelAdapter, Boolean> call) {
        try {
            confirmHold.run();
            call(method, ChannelAdapter.TIME_LIMIT, call);
        } catch (CompletionException e) {
            LOG.debug("The {} of the plugin {} failed: {}", method, channel.plugin(), String.valueOf(e.getCause()));
        }
    }

    private <R> R attempt(
            String method, Duration limit, Extension.Call<ChannelAdapter, R> call, Function<String, R> onFailure) {
        try {
            return call(method, limit, call);
        } catch (CompletionException e) {
            LOG.warn("The {} of the plugin {} failed", method, channel.plugin(), e.getCause());
            return onFailure.apply(String.valueOf(e.getCause()));
        }
    }

    private <R> R call(String method, Duration limit, Extension.Call<ChannelAdapter, R> call) {
        Extension.Pin pin = channel.pin();
        try {
            return deadlines
                    .start(
                            "The " + method + " of the plugin " + channel.plugin(),
                            limit,
                            () -> requireNonNull(channel.call(call), "it returned null"))
                    .join();
        } finally {
            pin.close();
        }
    }
}

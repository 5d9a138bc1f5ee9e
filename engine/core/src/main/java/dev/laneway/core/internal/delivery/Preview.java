package dev.laneway.core.internal.delivery;

import dev.laneway.core.message.Message;
import dev.laneway.core.message.ReplyPart;
import dev.laneway.core.message.RunId;
import dev.laneway.core.message.Utterance;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.SendResult;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The message that shows one part of an answer while it is written. It is not stored: losing it loses nothing, since
 * the finished part goes through the outbox and takes its place.
 */
public final class Preview {
    final RunId run;
    final int part;

    private final Message about;
    private final Supplier<String> draft;
    private final Runnable wake;
    private final AtomicBoolean stale = new AtomicBoolean();
    private volatile boolean frozen;

    // Only the route's sender touches these.
    private @Nullable String messageId;
    private String shown = "";

    Preview(Message about, RunId run, int part, Supplier<String> draft, Runnable wake) {
        this.about = about;
        this.run = run;
        this.part = part;
        this.draft = draft;
        this.wake = wake;
    }

    /** The draft has changed. Never blocks. */
    public void changed() {
        if (!stale.getAndSet(true)) {
            wake.run();
        }
    }

    /** The part is finished, so the preview shows nothing newer until its reply replaces it. */
    public void freeze() {
        frozen = true;
    }

    boolean isStale() {
        return stale.get() && !frozen;
    }

    Optional<String> messageId() {
        return Optional.ofNullable(messageId);
    }

    /** Shows as much of the draft as one message holds. Returns the platform's answer, if there was anything to send. */
    Optional<SendResult> refresh(ChannelConnection connection, long wallClock) {
        stale.set(false);
        String whole = draft.get();
        String start = whole.substring(0, (int) Math.min(whole.length(), 2L * connection.maxTextLength()));
        List<String> chunks = ReplySplitter.split(start, connection.chunkLength(List.of(new ReplyPart.Text(start))));
        if (frozen || chunks.isEmpty() || chunks.getFirst().equals(shown)) {
            return Optional.empty();
        }
        String key = "p" + Long.toString(wallClock, 36) + "-" + Long.toString(run.number(), 36) + "-" + part;
        OutboundMessage message = Threading.of(about, Utterance.Kind.ANSWER, List.of(about.id()))
                .applyTo(OutboundMessage.builder(about.route(), chunks.getFirst(), key), true)
                .build();
        SendResult result = messageId == null ? connection.send(message) : connection.edit(messageId, message);
        switch (result) {
            case SendResult.Sent(String id) -> {
                messageId = messageId == null ? id : messageId;
                shown = message.text();
            }
            case SendResult.RetryAfter later -> stale.set(true);
            // Trying again could litter the chat, and the finished reply will come in any case.
            case SendResult.Refused refused -> freeze();
            case SendResult.Unknown unknown -> freeze();
        }
        return Optional.of(result);
    }
}

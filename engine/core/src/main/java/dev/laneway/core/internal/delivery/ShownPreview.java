package dev.laneway.core.internal.delivery;

import com.google.common.math.IntMath;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.ReplyPart;
import dev.laneway.core.message.RunId;
import dev.laneway.core.message.Utterance;
import dev.laneway.sdk.Route;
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
final class ShownPreview implements Preview {
    final Route route;
    final long run;
    final int part;
    private final Threading threading;
    private final Runnable wake;
    private final AtomicBoolean stale = new AtomicBoolean();
    private volatile Supplier<String> draft;
    private volatile boolean frozen;

    // Only the route's sender touches these.
    private @Nullable String messageId;
    private String shown = "";

    ShownPreview(Place place, Supplier<String> draft, Runnable wake) {
        route = place.route;
        threading = place.threading;
        run = place.run;
        part = place.part;
        this.draft = draft;
        this.wake = wake;
    }

    @Override
    public void changed() {
        if (!stale.getAndSet(true)) {
            wake.run();
        }
    }

    @Override
    public void freeze() {
        frozen = true;
        // The reply that takes its place may wait for a day, and the draft holds the whole run.
        draft = () -> "";
    }

    boolean isStale() {
        return stale.get() && !frozen;
    }

    Optional<String> messageId() {
        return Optional.ofNullable(messageId);
    }

    /** More of a draft than this has no bearing on its first chunk. */
    static int lengthToRead(ChannelConnection connection) {
        return IntMath.saturatedMultiply(2, connection.maxTextLength());
    }

    /** Shows as much of the draft as one message holds. Returns the platform's answer, if there was anything to send. */
    Optional<SendResult> refresh(ChannelConnection connection, long wallClock) {
        stale.set(false);
        String whole = draft.get();
        String start = whole.substring(0, Math.min(whole.length(), lengthToRead(connection)));
        List<String> chunks = ReplySplitter.split(start, connection.chunkLength(List.of(new ReplyPart.Text(start))));
        if (frozen || chunks.isEmpty() || chunks.getFirst().equals(shown)) {
            return Optional.empty();
        }
        String key = "p" + Long.toString(wallClock, 36) + "-" + Long.toString(run, 36) + "-" + part;
        OutboundMessage message = threading
                .applyTo(OutboundMessage.builder(route, chunks.getFirst(), key), true)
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

    /** Where a preview goes, and which reply replaces it. */
    record Place(Route route, Threading threading, long run, int part) {
        static Place of(Message lead, RunId run, int part) {
            return new Place(
                    lead.route(), Threading.of(lead, Utterance.Kind.ANSWER, List.of(lead.id())), run.number(), part);
        }
    }
}

package dev.laneway.core.internal.delivery;

import dev.laneway.core.time.Timekeeper;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.SendResult;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes one route's sends, one at a time: commands' replies first, then other replies in order, and previews when there
 * is nothing else. It has a thread, and a reply's text, only while it sends.
 */
final class RouteSender {
    private static final Logger LOG = LoggerFactory.getLogger(RouteSender.class);

    /**
     * An edit that is this much overdue follows a silence or a pause of the process, after which the text that piled up
     * arrives in a burst. It waits this much longer, and so shows the end of the burst and not its first word.
     */
    private static final long BURST_MS = 250;

    private final Route route;
    private final RouteSenders senders;

    // Guarded by the lock of all senders.
    private final Deque<WaitingReply> urgent = new ArrayDeque<>(0);
    private final Deque<WaitingReply> ordinary = new ArrayDeque<>(1);
    private final Deque<ShownPreview> previews = new ArrayDeque<>(0);
    private Timekeeper.Timer timer = Timekeeper.Timer.NONE;
    private boolean working;

    /** The reply whose try is under way. Only that try may touch what is stored of it. */
    private @Nullable WaitingReply sending;

    private long pausedUntil;
    private long nextPreviewAt;

    RouteSender(Route route, RouteSenders senders) {
        this.route = route;
        this.senders = senders;
    }

    /** @param run the number of the run whose preview it replaces; zero if it is no run's */
    void add(PendingSend pending, long run, int part) {
        WaitingReply reply = new WaitingReply(pending);
        ShownPreview preview = previews.peekFirst();
        if (preview != null && preview.run == run && preview.part == part) {
            reply.preview = previews.removeFirst();
        }
        (pending.entry.urgent() ? urgent : ordinary).add(reply);
        pause(pending.progress.pause().leftMs(senders.time.wallClock()));
        if (reply != nextReply() || !wake()) {
            reply.loaded = null;
        }
    }

    void add(ShownPreview preview) {
        previews.add(preview);
    }

    /** Takes a reply out of the line. The result completes once no try of it is under way. */
    CompletableFuture<Void> withdraw(long number) {
        if (sending != null && sending.number == number) {
            if (sending.withdrawn == null) {
                sending.withdrawn = new CompletableFuture<>();
            }
            return sending.withdrawn;
        }
        urgent.removeIf(reply -> reply.number == number);
        ordinary.removeIf(reply -> reply.number == number);
        return CompletableFuture.completedFuture(null);
    }

    void dropPreviews(Predicate<ShownPreview> over) {
        previews.removeIf(over);
    }

    /** Asks for a thread if a send is due, or else sets a timer for when one will be. True if the thread has started. */
    boolean wake() {
        if (working || nextSend() == null) {
            return false;
        }
        working = true;
        WaitingReply reply = nextReply();
        return senders.start(route.channel(), length(reply), !urgent.isEmpty(), () -> work(reply));
    }

    /** Sends for as long as this reply is the next, or previews for as long as there is no reply. */
    private void work(@Nullable WaitingReply reply) {
        while (true) {
            Runnable send;
            synchronized (senders) {
                sending = null;
                if (reply != null && reply.withdrawn != null) {
                    var unused = withdraw(reply.number);
                    reply.withdrawn.complete(null);
                }
                send = reply == nextReply() ? nextSend() : null;
                sending = send == null ? null : reply;
                if (send == null) {
                    if (reply != null) {
                        reply.loaded = null;
                    }
                    working = false;
                    wake();
                    senders.finished(route.channel(), length(reply));
                    return;
                }
            }
            try {
                send.run();
            } catch (RuntimeException e) {
                if (!senders.isClosed()) {
                    LOG.error("Delivery on {} failed, and is tried again in a minute", route.channel(), e);
                }
                pause(60_000);
            }
        }
    }

    private @Nullable WaitingReply nextReply() {
        return (urgent.isEmpty() ? ordinary : urgent).peekFirst();
    }

    private static int length(@Nullable WaitingReply reply) {
        return reply == null ? 0 : reply.length;
    }

    private @Nullable Runnable nextSend() {
        timer.cancel();
        WaitingReply reply = nextReply();
        ShownPreview preview = previews.peekFirst();
        long now = senders.time.now();
        if (reply == null && preview == null && pausedUntil <= now) {
            senders.remove(route, this);
            return null;
        }
        if (senders.isClosed()) {
            return null;
        }
        ChannelConnection connection = senders.connections.of(route).orElse(null);
        if (pausedUntil > now) {
            return sleep(pausedUntil - now);
        }
        if (reply != null) {
            if (reply.notBefore > now) {
                return sleep(reply.notBefore - now);
            }
            long leftMs = reply.expiresAt - senders.time.wallClock();
            if (leftMs <= 0) {
                return () -> attempt(reply, senders.chunks::expire);
            }
            return connection == null
                    ? sleep(leftMs)
                    : () -> attempt(reply, pending -> senders.chunks.sendNext(pending, connection));
        }
        if (preview == null || !preview.isStale() || connection == null) {
            return null;
        }
        if (preview.messageId().isPresent() && now - nextPreviewAt > BURST_MS) {
            nextPreviewAt = now + BURST_MS;
        }
        return nextPreviewAt > now ? sleep(nextPreviewAt - now) : () -> show(preview, connection);
    }

    private @Nullable Runnable sleep(long delayMs) {
        timer = senders.time.after(delayMs, () -> senders.wake(route));
        return null;
    }

    private void attempt(WaitingReply reply, Function<PendingSend, ChunkSender.Next> send) {
        PendingSend pending = reply.loaded != null
                ? reply.loaded
                : senders.stored.load(reply.number).orElse(null);
        reply.loaded = pending;
        if (pending != null && reply.preview != null) {
            pending.progress =
                    pending.progress.replacing(reply.preview.messageId().orElse(null));
        }
        ChunkSender.Next next = pending == null ? ChunkSender.Next.DONE : send.apply(pending);
        synchronized (senders) {
            reply.preview = null;
            reply.notBefore = senders.time.now() + next.delayMs();
            if (next.done()) {
                (urgent.peekFirst() == reply ? urgent : ordinary).removeFirst();
            }
            pause(next.pauseMs());
        }
    }

    private void show(ShownPreview preview, ChannelConnection connection) {
        preview.refresh(connection, senders.time.wallClock()).ifPresent(result -> {
            long intervalMs =
                    connection.editInterval(route, ReplyStream.DEFAULT_INTERVAL).toMillis();
            synchronized (senders) {
                pause(result instanceof SendResult.RetryAfter later ? ChunkSender.boundedMs(later.delay()) : 0);
                nextPreviewAt = Math.max(pausedUntil, senders.time.now() + intervalMs);
            }
        });
    }

    private void pause(long pauseMs) {
        synchronized (senders) {
            pausedUntil = Math.max(pausedUntil, senders.time.now() + pauseMs);
        }
    }
}

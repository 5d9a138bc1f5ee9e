package dev.laneway.core.delivery;

import dev.laneway.core.message.RunId;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.SendResult;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes one route's sends, one at a time: commands' replies first, then other replies in order, and previews when there
 * is nothing else. It has a thread only while there is something to send right now.
 */
final class RouteSender {
    private static final Logger LOG = LoggerFactory.getLogger(RouteSender.class);

    private final Route route;
    private final RouteSenders senders;

    // Guarded by the lock of all senders.
    private final Deque<PendingSend> urgent = new ArrayDeque<>(1);
    private final Deque<PendingSend> ordinary = new ArrayDeque<>(2);
    private final Deque<Preview> previews = new ArrayDeque<>(1);
    private Timekeeper.Timer timer = Timekeeper.Timer.NONE;
    private boolean working;
    private long pausedUntil;
    private long nextPreviewAt;

    RouteSender(Route route, RouteSenders senders) {
        this.route = route;
        this.senders = senders;
    }

    void add(PendingSend pending, @Nullable RunId run, int part) {
        Preview preview = previews.peekFirst();
        if (preview != null && preview.run.equals(run) && preview.part == part) {
            pending.preview = previews.removeFirst();
        }
        (pending.entry.urgent() ? urgent : ordinary).add(pending);
        long pauseMs = pending.progress.pause().leftMs(senders.time.wallClock());
        pausedUntil = Math.max(pausedUntil, senders.time.now() + pauseMs);
    }

    void add(Preview preview) {
        previews.add(preview);
    }

    void dropPreviews(RunId run) {
        previews.removeIf(preview -> preview.run.equals(run));
    }

    boolean isWorking() {
        return working;
    }

    /** Starts work if any is due, or else sets a timer for when some will be. */
    void wake() {
        if (!working && nextSend() != null) {
            working = true;
            senders.threads.startVirtual("Delivery on " + route.channel(), this::work);
        }
    }

    private void work() {
        while (true) {
            Runnable send;
            synchronized (senders) {
                send = nextSend();
                if (send == null) {
                    working = false;
                    senders.checkIdle();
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

    private @Nullable Runnable nextSend() {
        timer.cancel();
        Deque<PendingSend> queue = urgent.isEmpty() ? ordinary : urgent;
        PendingSend pending = queue.peekFirst();
        Preview preview = previews.peekFirst();
        long now = senders.time.now();
        if (pending == null && preview == null && pausedUntil <= now) {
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
        if (pending != null) {
            if (pending.notBefore > now) {
                return sleep(pending.notBefore - now);
            }
            long leftMs = pending.progress.expiresAt() - senders.time.wallClock();
            if (leftMs <= 0) {
                return () -> settle(
                        queue,
                        senders.chunks.giveUp(
                                pending, "It could not be sent for 24 hours. " + pending.progress.problem()));
            }
            return connection == null ? sleep(leftMs) : () -> deliver(queue, pending, connection);
        }
        if (preview == null || !preview.isStale() || connection == null) {
            return null;
        }
        return nextPreviewAt > now ? sleep(nextPreviewAt - now) : () -> show(preview, connection);
    }

    private @Nullable Runnable sleep(long delayMs) {
        timer = senders.time.after(delayMs, () -> senders.wake(route));
        return null;
    }

    private void deliver(Deque<PendingSend> queue, PendingSend pending, ChannelConnection connection) {
        if (pending.preview != null) {
            pending.progress =
                    pending.progress.replacing(pending.preview.messageId().orElse(null));
            pending.preview = null;
        }
        settle(queue, senders.chunks.sendNext(pending, connection));
    }

    private void settle(Deque<PendingSend> queue, ChunkSender.Next next) {
        synchronized (senders) {
            if (next.done()) {
                queue.removeFirst();
            }
            pause(next.pauseMs());
        }
    }

    private void show(Preview preview, ChannelConnection connection) {
        preview.refresh(connection, senders.time.wallClock()).ifPresent(result -> {
            long intervalMs =
                    connection.editInterval(route, ReplyStream.DEFAULT_INTERVAL).toMillis();
            synchronized (senders) {
                nextPreviewAt = senders.time.now() + intervalMs;
                pause(result instanceof SendResult.RetryAfter later ? ChunkSender.boundedMs(later.delay()) : 0);
            }
        });
    }

    private void pause(long pauseMs) {
        synchronized (senders) {
            pausedUntil = Math.max(pausedUntil, senders.time.now() + pauseMs);
        }
    }
}

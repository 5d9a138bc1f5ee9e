package dev.laneway.core.internal.listener;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.laneway.core.internal.plugin.Extension;
import dev.laneway.core.internal.plugin.Extensions.Pinned;
import dev.laneway.core.time.Threads;
import dev.laneway.sdk.event.Event;
import dev.laneway.sdk.event.Listener;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The events that one version of a listener has yet to hear. Its thread exists only while there are any. */
final class Feed {
    private static final Logger LOG = LoggerFactory.getLogger(Feed.class);
    /** Long replies would fill the heap well before the limit on events is reached. */
    private static final long MAX_CHARACTERS = 16 << 20;

    private final Pinned<Listener> listener;
    private final Threads threads;
    private final AtomicLong failures = new AtomicLong();

    // Guarded by this.
    private final Deque<Event> waiting = new ArrayDeque<>();
    private long characters;
    private long lost;
    private @Nullable Thread reader;
    private boolean isEnding;

    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();

    Feed(Pinned<Listener> listener, Threads threads) {
        this.listener = listener;
        this.threads = threads;
    }

    boolean serves(Extension<Listener> version) {
        return listener.extension().equals(version);
    }

    synchronized void add(Event event) {
        waiting.add(event);
        characters += length(event);
        while (waiting.size() > Listener.MAX_BEHIND || characters > MAX_CHARACTERS) {
            characters -= length(waiting.remove());
            lost++;
        }
        if (reader == null) {
            reader = threads.startVirtual("listener-" + listener.extension().id(), this::read);
        }
    }

    /** Takes over what the version before has not begun on, which may be stuck for good. */
    synchronized void succeed(Feed previous) {
        synchronized (previous) {
            lost = previous.lost;
            previous.waiting.forEach(this::add);
            previous.clear();
        }
    }

    /** No event follows. The result completes once the listener has heard the rest, and may be closed. */
    @CanIgnoreReturnValue
    synchronized CompletableFuture<Boolean> end() {
        isEnding = true;
        if (reader == null) {
            release();
        }
        return ended;
    }

    /** Ends without the rest, and interrupts the listener if it is at work. */
    synchronized void abandon() {
        clear();
        end();
        if (reader != null) {
            reader.interrupt();
        }
    }

    private synchronized void clear() {
        waiting.clear();
        characters = 0;
        lost = 0;
    }

    private void read() {
        for (Delivery delivery = next(); delivery != null; delivery = next()) {
            deliver(delivery);
        }
    }

    private synchronized @Nullable Delivery next() {
        // A listener that leaves its thread interrupted must not fail on the next event too.
        Thread.interrupted();
        if (lost > 0) {
            long count = lost;
            lost = 0;
            return it -> it.onLost(count);
        }
        Event event = waiting.poll();
        if (event != null) {
            characters -= length(event);
            return it -> it.onEvent(event);
        }
        reader = null;
        if (isEnding) {
            release();
        }
        return null;
    }

    private void deliver(Delivery delivery) {
        Extension<Listener> extension = listener.extension();
        try {
            extension.call(it -> {
                delivery.to(it);
                return true;
            });
        } catch (Throwable failure) {
            // One that fails on every event would flood the log, so each entry waits for twice as many failures.
            long count = failures.incrementAndGet();
            if (Long.bitCount(count) == 1) {
                LOG.warn(
                        "The listener {} of the plugin {} failed (failure {})",
                        extension.id(),
                        extension.plugin(),
                        count,
                        failure);
            }
        }
    }

    private void release() {
        listener.pin().close();
        ended.complete(true);
    }

    private static int length(Event event) {
        return event instanceof Event.Replied replied ? replied.text().length() : 0;
    }

    private interface Delivery {
        void to(Listener listener) throws Exception;
    }
}

package dev.laneway.core.internal.remote;

import dev.laneway.core.time.Timekeeper;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Sends this node's events to one other node. One batch is under way at a time, and is repeated until it is confirmed, so
 * events arrive in order and share calls under load. Past a limit the oldest are dropped, which their numbers show.
 */
final class EventSender {
    private static final int MAX_WAITING_BYTES = 16 * 1024 * 1024;
    private static final int BATCH_BYTES = 128 * 1024;
    private static final long RETRY_MS = 250;

    private final String from;
    private final EventCalls to;
    private final Timekeeper time;

    private final Deque<byte[]> waiting = new ArrayDeque<>();
    private final Deque<Flush> flushes = new ArrayDeque<>();
    private long waitingBytes;

    /** The number of the first event that waits, or of the next. */
    private long first;

    /** Whether the other node has yet to hear something besides events: where they begin, or a gap. */
    private boolean hasNews = true;

    private boolean isSending;
    private boolean isClosed;

    EventSender(String from, EventCalls to, long first, Timekeeper time) {
        this.from = from;
        this.to = to;
        this.first = first;
        this.time = time;
    }

    synchronized void add(long number, byte[] event) {
        skipTo(number);
        waiting.add(event);
        waitingBytes += event.length;
        while (waitingBytes > MAX_WAITING_BYTES) {
            removeFirst();
            hasNews = true;
        }
        send();
    }

    /** Says which number comes next. If events are missing before it, those that wait are of no more use. */
    synchronized void skipTo(long number) {
        if (number > first + waiting.size()) {
            waiting.clear();
            waitingBytes = 0;
            first = number;
            hasNews = true;
            send();
        }
    }

    /** Completes once what waits now has been confirmed, or the other node is gone. */
    synchronized CompletableFuture<Void> flushed() {
        Flush flush = new Flush(first + waiting.size(), new CompletableFuture<>());
        flushes.add(flush);
        settleFlushes();
        return flush.done();
    }

    /** Says that no event will follow. */
    synchronized CompletableFuture<Void> end() {
        return flushed().thenCompose(sent -> to.hear(from, next(), List.of(), true));
    }

    synchronized void close() {
        isClosed = true;
        settleFlushes();
    }

    synchronized void send() {
        if (isSending || isClosed || (waiting.isEmpty() && !hasNews)) {
            return;
        }
        List<byte[]> batch = new ArrayList<>();
        long bytes = 0;
        for (byte[] event : waiting) {
            if (bytes >= BATCH_BYTES) {
                break;
            }
            batch.add(event);
            bytes += event.length;
        }
        long end = first + batch.size();
        isSending = true;
        hasNews = false;
        CompletableFuture<Void> unused = to.hear(from, first, batch, false).whenComplete((done, failure) -> {
            if (failure == null) {
                confirmed(end);
            } else {
                time.after(RETRY_MS, this::tryAgain);
            }
        });
    }

    private synchronized long next() {
        return first + waiting.size();
    }

    private synchronized void confirmed(long end) {
        while (first < end) {
            removeFirst();
        }
        isSending = false;
        settleFlushes();
        send();
    }

    private synchronized void tryAgain() {
        isSending = false;
        hasNews = true;
        send();
    }

    private void removeFirst() {
        waitingBytes -= waiting.remove().length;
        first++;
    }

    private void settleFlushes() {
        while (!flushes.isEmpty() && (isClosed || flushes.element().end() <= first)) {
            flushes.remove().done().complete(null);
        }
    }

    private record Flush(long end, CompletableFuture<Void> done) {}
}

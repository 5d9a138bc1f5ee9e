package dev.laneway.gateway.server;

import dev.laneway.sdk.channel.WebhookResponse;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.util.BufferUtil;

/**
 * The body of one webhook request, which holds a part of the bytes in flight until it is closed. Bytes count as they
 * arrive, so that a caller who only announces a large body takes nothing from the others.
 */
final class HookBody implements AutoCloseable {
    static final int IN_FLIGHT = 64 << 20;

    /** About what a connection costs anyway. Nearly all events are smaller, so large bodies cannot lock them out. */
    private static final int UNCOUNTED = 16 << 10;

    private final Semaphore bytesInFlight;
    private int counted;

    HookBody(Semaphore bytesInFlight) {
        this.bytesInFlight = bytesInFlight;
    }

    byte[] read(Request request, int limit, Duration timeout) throws Refused, InterruptedException {
        refuseOver(limit, request.getLength());
        long deadline = System.nanoTime() + timeout.toNanos();
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        Semaphore arrived = new Semaphore(0);
        while (true) {
            Content.Chunk chunk = request.read();
            if (chunk == null) {
                request.demand(arrived::release);
                long left = deadline - System.nanoTime();
                if (left <= 0 || !arrived.tryAcquire(left, TimeUnit.NANOSECONDS)) {
                    throw new Refused(408, "The body did not arrive within " + timeout.toMillis() + " ms.");
                }
            } else if (Content.Chunk.isFailure(chunk, true)) {
                throw new Refused(400, "The body could not be read.");
            } else {
                try {
                    refuseOver(limit, (long) body.size() + chunk.remaining());
                    count(body.size() + chunk.remaining());
                    body.writeBytes(BufferUtil.toArray(chunk.getByteBuffer()));
                    if (chunk.isLast()) {
                        return body.toByteArray();
                    }
                } finally {
                    chunk.release();
                }
            }
        }
    }

    private static void refuseOver(int limit, long size) throws Refused {
        if (size > limit) {
            throw new Refused(413, "A body has at most " + limit + " bytes.");
        }
    }

    private void count(int size) throws Refused {
        int more = Math.max(0, size - UNCOUNTED) - counted;
        if (!bytesInFlight.tryAcquire(more)) {
            throw new Refused(503, "Too many large requests are under way. Try again in a moment.");
        }
        counted += more;
    }

    @Override
    public void close() {
        bytesInFlight.release(counted);
    }

    /** The body was not read to its end. */
    static final class Refused extends Exception {
        private static final long serialVersionUID = 1L;

        private final int status;

        Refused(int status, String reason) {
            super(reason, null, false, false);
            this.status = status;
        }

        WebhookResponse answer() {
            return WebhookResponse.text(status, getMessage() + "\n");
        }
    }
}

package dev.laneway.gateway.server;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.thread.Scheduler;
import org.eclipse.jetty.websocket.api.Session;
import org.eclipse.jetty.websocket.common.WebSocketSession;
import org.eclipse.jetty.websocket.core.CoreSession;
import org.eclipse.jetty.websocket.core.Frame;
import org.eclipse.jetty.websocket.core.OpCode;

/**
 * Writes a socket's frames of one millisecond together. A turn has about eight small frames, and a write for each would
 * cost a system call here and a wake-up at the client. A close frame takes the waiting ones with it, so none is lost.
 */
final class FrameWriter {
    private static final Duration GATHERING = Duration.ofMillis(1);

    private final CoreSession socket;
    private final Scheduler timers;
    private final AtomicBoolean isFlushDue = new AtomicBoolean();

    FrameWriter(Session session, Scheduler timers) {
        socket = ((WebSocketSession) session).getCoreSession();
        this.timers = timers;
    }

    /** Never blocks. {@code onReleased} runs once the text no longer waits in memory of its own. */
    void write(byte[] utf8, Runnable onReleased) {
        socket.sendFrame(new Frame(OpCode.TEXT).setPayload(utf8), Callback.from(onReleased), true);
        if (isFlushDue.compareAndSet(false, true)) {
            var unused = timers.schedule(this::flush, GATHERING);
        }
    }

    private void flush() {
        // Cleared first, so that a frame which this flush misses asks for the next.
        isFlushDue.set(false);
        socket.flush(Callback.NOOP);
    }
}

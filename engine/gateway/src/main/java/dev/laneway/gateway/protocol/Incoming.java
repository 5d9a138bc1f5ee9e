package dev.laneway.gateway.protocol;

import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Joins the pieces of one connection's frames, and reads each whole one. One thread at a time may give it pieces. */
final class Incoming {
    /** A frame of more characters than this waits on disk. */
    private static final int SMALL = 64 << 10;

    private final Identity identity;
    private final Peer peer;
    private final LargeFrames largeFrames;
    private final Receiver receiver;
    private final StringBuilder small = new StringBuilder();
    private volatile LargeFrames.@Nullable Arrival large;
    private volatile boolean closed;

    Incoming(Identity identity, Peer peer, LargeFrames largeFrames, Receiver receiver) {
        this.identity = identity;
        this.peer = peer;
        this.largeFrames = largeFrames;
        this.receiver = receiver;
    }

    void add(String piece, boolean endsFrame) {
        if (closed) {
            return;
        }
        LargeFrames.Arrival arrival = large;
        if (arrival != null) {
            arrival.append(piece);
            if (arrival.bytes() > Protocol.MAX_FRAME_BYTES) {
                close();
                peer.end(Peer.Cause.FRAME_TOO_LARGE, "A frame may have at most 32 MiB.");
            } else if (endsFrame) {
                read(arrival);
            }
        } else if (endsFrame) {
            String frame = small.isEmpty() ? piece : takeSmall() + piece;
            pass(Frames.read(frame), frame.length(), () -> {});
        } else if (small.append(piece).length() > SMALL) {
            large = largeFrames.begin(identity, takeSmall());
            // A close from another thread may have come too early to see it.
            if (closed) {
                close();
            }
        }
    }

    private String takeSmall() {
        String text = small.toString();
        small.setLength(0);
        small.trimToSize();
        return text;
    }

    private void read(LargeFrames.Arrival arrival) {
        // The frame is whole, so it counts even if its sender leaves while it waits.
        large = null;
        Runnable giveBack = arrival.awaitMemory();
        Optional<Frames.Request> request = Optional.empty();
        try (arrival) {
            request = Frames.read(arrival.content());
        } catch (IOException notKept) {
            refuse(arrival.beginning());
            return;
        } finally {
            if (request.isEmpty()) {
                giveBack.run();
            }
        }
        pass(request, arrival.bytes(), giveBack);
    }

    private void refuse(String beginning) {
        String why = "The gateway cannot write to its disk, so it cannot take a request this large now.";
        Frames.idIn(beginning)
                .ifPresentOrElse(
                        id -> peer.send(Frames.refusal(id, Refusal.unavailable(why, true))),
                        () -> peer.end(Peer.Cause.RECONNECT, why));
    }

    private void pass(Optional<Frames.Request> request, int size, Runnable onAnswered) {
        request.ifPresentOrElse(
                read -> receiver.begin(read, size, onAnswered),
                () -> peer.end(Peer.Cause.BROKE_PROTOCOL, Frames.UNREADABLE));
    }

    /** Any thread may call it. */
    void close() {
        closed = true;
        LargeFrames.Arrival arrival = large;
        if (arrival != null) {
            arrival.close();
        }
    }

    /** Takes each request. */
    interface Receiver {
        /** Runs {@code onAnswered} once, when the request has its response. */
        void begin(Frames.Request request, int size, Runnable onAnswered);
    }
}

package dev.laneway.gateway.protocol;

import static com.google.common.base.Preconditions.checkState;

import dev.laneway.core.lincheck.LincheckTest;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Validate;

/** A client gets each response ahead of the event about it, and no frame is lost or left waiting. */
public final class OutgoingLincheckTest extends LincheckTest {
    private final RecordingPeer peer = new RecordingPeer();
    private final Outgoing outgoing = new Outgoing(peer);
    private final AtomicInteger requests = new AtomicInteger();

    @Operation
    public void request() {
        String id = Integer.toString(requests.incrementAndGet());
        Outgoing.Subject subject = new Outgoing.Subject("session", id);
        Outgoing.Hold hold = outgoing.hold(subject);
        outgoing.send(subject, "event " + id);
        outgoing.send("later " + id);
        outgoing.release(hold, "response " + id);
    }

    @Validate
    public void framesKeepTheirOrder() {
        checkState(peer.frames.size() == 3 * requests.get(), "the client got %s", peer.frames);
        for (int request = 1; request <= requests.get(); request++) {
            String id = " " + request;
            checkState(
                    peer.frames.stream()
                            .filter(frame -> frame.endsWith(id))
                            .toList()
                            .equals(List.of("response" + id, "event" + id, "later" + id)),
                    "the client got %s",
                    peer.frames);
        }
    }

    private static final class RecordingPeer implements Peer {
        /** Unguarded, so two frames at once can lose one. */
        final List<String> frames = new ArrayList<>();

        @Override
        public void send(String frame) {
            frames.add(frame);
        }

        @Override
        public void authenticated(Identity identity) {}

        @Override
        public void end(Cause cause, String reason) {}
    }
}

package dev.laneway.gateway.protocol;

import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** The connection of a client whose identity is known. */
final class Client implements ClientConnection {
    /** What a client's unanswered requests may weigh: one for each send, and more for whatever takes more memory. */
    private static final int CAPACITY = 2048;

    private static final int CHARACTERS_PER_UNIT = 4 << 10;
    private static final int WEIGHT_OF_OTHER_REQUESTS = 128;

    private final Identity identity;
    private final Peer peer;
    private final Methods methods;
    private final Audience audience;
    private final Incoming incoming;
    private final Outgoing outgoing;
    private final SessionOrder order;
    private final RowWatch watch;
    private final Semaphore room = new Semaphore(CAPACITY);
    private final ReentrantLock receiving = new ReentrantLock();
    private volatile @Nullable Set<String> narrowedTo;

    Client(
            Identity identity,
            Peer peer,
            Methods methods,
            Audience audience,
            LargeFrames largeFrames,
            Executor workers) {
        this.identity = identity;
        this.peer = peer;
        this.methods = methods;
        this.audience = audience;
        incoming = new Incoming(identity, peer, largeFrames, this::begin);
        outgoing = new Outgoing(peer);
        order = new SessionOrder(workers);
        watch = new RowWatch(identity, outgoing);
    }

    @Override
    public void receive(String piece, boolean endsFrame) {
        receiving.lock();
        try {
            incoming.add(piece, endsFrame);
        } finally {
            receiving.unlock();
        }
    }

    private void begin(Frames.Request request, int length, Runnable onAnswered) {
        Call call = new Call(this, request);
        call.whenAnswered(onAnswered);
        String method;
        try {
            method = request.method();
        } catch (Refusal refusal) {
            call.fail(refusal);
            return;
        }
        int base = method.equals("chat.send") ? 1 : WEIGHT_OF_OTHER_REQUESTS;
        int weight = Math.min(CAPACITY, base + length / CHARACTERS_PER_UNIT);
        room.acquireUninterruptibly(weight);
        call.whenAnswered(() -> room.release(weight));
        methods.begin(method, call);
    }

    @Override
    public void close() {
        incoming.close();
        outgoing.close();
        audience.remove(this);
    }

    void sendAway() {
        close();
        peer.end(Peer.Cause.RECONNECT, "The gateway has missed some of its engine's events. Connect again.");
    }

    /** @param sessions the engine's keys, or null for all that this client may see */
    void narrowTo(@Nullable Set<String> sessions) {
        narrowedTo = sessions;
    }

    boolean follows(String session) {
        Set<String> wanted = narrowedTo;
        return identity.sees(session) && (wanted == null || wanted.contains(session));
    }

    Identity identity() {
        return identity;
    }

    RowWatch watch() {
        return watch;
    }

    Outgoing outgoing() {
        return outgoing;
    }

    /** Only for the thread that is in {@link #receive}. */
    SessionOrder order() {
        return order;
    }
}

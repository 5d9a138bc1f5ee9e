package dev.laneway.gateway.server;

import static java.util.Objects.requireNonNull;

import dev.laneway.gateway.protocol.ClientConnection;
import dev.laneway.gateway.protocol.Identity;
import dev.laneway.gateway.protocol.Peer;
import dev.laneway.gateway.protocol.Protocol;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.eclipse.jetty.util.thread.Scheduler;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;
import org.eclipse.jetty.websocket.api.StatusCode;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One client's WebSocket. A send only queues its frame, so a client that stops reading stalls nobody. It is public
 * because Jetty calls it through method handles.
 */
public final class ClientSocket implements Peer, Session.Listener.AutoDemanding {
    private static final Logger LOG = LoggerFactory.getLogger(ClientSocket.class);

    /** What a queued frame holds in memory besides its text. */
    private static final long FRAME_OVERHEAD = 256;

    private final Sockets sockets;
    private final Scheduler timers;
    private final BoundedConnector.Place place;
    private final AtomicLong unread = new AtomicLong();
    private final AtomicBoolean cut = new AtomicBoolean();
    private volatile @Nullable Session session;
    private volatile @Nullable FrameWriter writer;
    private volatile @Nullable ClientConnection connection;
    private volatile @Nullable Identity identity;
    private volatile @Nullable String token;
    private volatile boolean shutOut;

    ClientSocket(Sockets sockets, Scheduler timers, BoundedConnector.Place place) {
        this.place = place;
        this.sockets = sockets;
        this.timers = timers;
    }

    @Override
    public void onWebSocketOpen(Session opened) {
        session = opened;
        writer = new FrameWriter(opened, timers);
        place.beforeItIsTaken(() -> end(Cause.RECONNECT, "Too many connections have not signed in."));
        connection = sockets.accept(this);
        // Writing the challenge may already have found the socket closed.
        if (!opened.isOpen()) {
            forget();
        }
    }

    /** Jetty passes on what it has read, so no frame is ever whole in its memory. */
    @Override
    public void onWebSocketPartialText(String piece, boolean last) {
        if (!shutOut) {
            requireNonNull(connection).receive(piece, last);
        }
    }

    @Override
    public void onWebSocketPartialBinary(ByteBuffer piece, boolean last, Callback callback) {
        session().close(StatusCode.BAD_DATA, "Frames must be text.", Callback.NOOP);
        callback.succeed();
    }

    @Override
    public void onWebSocketError(Throwable failure) {
        LOG.debug("A client's connection failed: {}", String.valueOf(failure));
    }

    @Override
    public void onWebSocketClose(int status, @Nullable String reason, Callback callback) {
        forget();
        callback.succeed();
    }

    private void forget() {
        sockets.forget(this);
        ClientConnection known = connection;
        if (known != null) {
            known.close();
        }
    }

    @Override
    public void send(String frame) {
        if (unread.get() > Protocol.MAX_UNREAD_BYTES) {
            cutOff();
        } else {
            sockets.makeRoom();
        }
        if (!cut.get()) {
            byte[] text = frame.getBytes(StandardCharsets.UTF_8);
            long size = FRAME_OVERHEAD + text.length;
            count(size);
            requireNonNull(writer).write(text, () -> count(-size));
        }
    }

    private void count(long bytes) {
        unread.addAndGet(bytes);
        sockets.countUnread(bytes);
    }

    long unread() {
        return unread.get();
    }

    boolean isCut() {
        return cut.get();
    }

    @Nullable
    SocketAddress address() {
        return session().getRemoteSocketAddress();
    }

    void showed(String shown) {
        token = shown;
    }

    Optional<String> token() {
        return Optional.ofNullable(token);
    }

    /** Nothing more is read from it or told to it, even if it ignores the close frame. */
    void shutOut() {
        shutOut = true;
        end(Cause.BROKE_PROTOCOL, "This token is no longer valid.");
        forget();
    }

    /** Empty before the hello. */
    Optional<Identity> identity() {
        return Optional.ofNullable(identity);
    }

    /** A close frame would only queue up behind the rest. */
    void cutOff() {
        if (cut.compareAndSet(false, true)) {
            LOG.warn(
                    "The client at {} stopped reading, and was cut off.",
                    session().getRemoteSocketAddress());
            session().disconnect();
        }
    }

    @Override
    public boolean takePlaceOf(Identity client) {
        return sockets.count(client, this);
    }

    @Override
    public void authenticated(Identity known) {
        identity = known;
        place.leave();
    }

    @Override
    public void end(Cause cause, String reason) {
        LOG.debug("Closing the connection from {}: {}", session().getRemoteSocketAddress(), reason);
        int status = switch (cause) {
            case BROKE_PROTOCOL -> StatusCode.POLICY_VIOLATION;
            case FRAME_TOO_LARGE -> StatusCode.MESSAGE_TOO_LARGE;
            case RECONNECT -> StatusCode.TRY_AGAIN_LATER;
        };
        session().close(status, reason, Callback.NOOP);
    }

    /** Completes once all that was sent before has been written, or cannot be. */
    CompletableFuture<Void> sayGoodbye() {
        CompletableFuture<Void> written = new CompletableFuture<>();
        session()
                .close(
                        StatusCode.SHUTDOWN,
                        "Laneway has stopped.",
                        Callback.from(() -> written.complete(null), failure -> written.complete(null)));
        return written;
    }

    private Session session() {
        return requireNonNull(session);
    }
}

package dev.laneway.gateway.protocol;

import dev.laneway.core.time.Timekeeper;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The connection of a client that has to show a token. Until it has, nothing but that one request is looked at. */
final class Handshake implements ClientConnection {
    private static final long TIME_LIMIT_MS = 15_000;

    private final Protocol protocol;
    private final Peer peer;
    private final Function<String, Optional<Identity>> tokens;
    private final Timekeeper time;
    private final StringBuilder first = new StringBuilder();
    private int firstBytes;
    private volatile Timekeeper.Timer timer = Timekeeper.Timer.NONE;
    private volatile @Nullable Client client;
    private volatile boolean closed;

    Handshake(Protocol protocol, Peer peer, Function<String, Optional<Identity>> tokens, Timekeeper time) {
        this.protocol = protocol;
        this.peer = peer;
        this.tokens = tokens;
        this.time = time;
    }

    void challenge() {
        timer = time.after(TIME_LIMIT_MS, () -> expel("The handshake took too long."));
        peer.send(Frames.event(
                "connect.challenge", new Challenge(UUID.randomUUID().toString(), time.wallClock())));
    }

    @Override
    public void receive(String piece, boolean endsFrame) {
        if (closed) {
            return;
        }
        Client known = client;
        if (known != null) {
            known.receive(piece, endsFrame);
            return;
        }
        firstBytes += piece.getBytes(StandardCharsets.UTF_8).length;
        if (firstBytes > Protocol.MAX_HANDSHAKE_BYTES) {
            close();
            peer.end(Peer.Cause.FRAME_TOO_LARGE, "A frame before the hello may have at most 64 KiB.");
            return;
        }
        first.append(piece);
        if (endsFrame) {
            Frames.read(first.toString()).ifPresentOrElse(this::connect, () -> expel(Frames.UNREADABLE));
        }
    }

    private void connect(Frames.Request request) {
        Identity identity;
        try {
            identity = authenticate(request);
        } catch (Refusal refusal) {
            peer.send(Frames.refusal(request.id(), refusal));
            expel("The handshake was refused.");
            return;
        }
        if (!peer.takePlaceOf(identity)) {
            String why = "This client has as many connections as gateway.connections.perClient allows.";
            peer.send(Frames.refusal(request.id(), Refusal.unavailable(why, true)));
            close();
            peer.end(Peer.Cause.RECONNECT, why);
            return;
        }
        timer.cancel();
        peer.authenticated(identity);
        String hello = Frames.response(request.id(), protocol.hello(identity));
        Client admitted = protocol.admit(identity, peer, () -> peer.send(hello));
        client = admitted;
        // A close from another thread may have come too early to see the client.
        if (closed) {
            admitted.close();
        }
        tickLater(admitted);
    }

    private Identity authenticate(Frames.Request request) {
        if (!request.method().equals("connect")) {
            throw Refusal.invalid("The first request must be connect.");
        }
        Params params = request.params();
        if (params.number("minProtocol") > Protocol.VERSION || params.number("maxProtocol") < Protocol.VERSION) {
            throw Refusal.invalid("This gateway speaks only version " + Protocol.VERSION + " of the protocol.")
                    .detailed("code", "PROTOCOL_MISMATCH");
        }
        Params auth = params.object("auth");
        String token = auth.optionalText("token")
                .or(() -> auth.optionalText("password"))
                .orElseThrow(() ->
                        Refusal.invalid("unauthorized: a token is required.").detailed("code", "AUTH_TOKEN_MISSING"));
        return tokens.apply(token)
                .orElseThrow(() -> Refusal.invalid("unauthorized: this gateway does not know that token.")
                        .detailed("code", "AUTH_TOKEN_MISMATCH"));
    }

    private void tickLater(Client admitted) {
        timer = time.after(Protocol.TICK_MS, () -> {
            if (!closed) {
                admitted.outgoing().send(Frames.event("tick", Map.of("ts", time.wallClock())));
                tickLater(admitted);
            }
        });
    }

    private void expel(String reason) {
        close();
        peer.end(Peer.Cause.BROKE_PROTOCOL, reason);
    }

    @Override
    public void close() {
        closed = true;
        timer.cancel();
        Client known = client;
        if (known != null) {
            known.close();
        }
    }

    private record Challenge(String nonce, long ts) {}
}

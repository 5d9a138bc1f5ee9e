package dev.laneway.plugins.discord.fake;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.java_websocket.WebSocket;
import org.java_websocket.exceptions.WebsocketNotConnectedException;
import org.java_websocket.handshake.ClientHandshake;
import org.java_websocket.server.WebSocketServer;
import tools.jackson.databind.JsonNode;

/** The gateway's rules for one bot: identify, heartbeat and resume. Events outside a session are never sent. */
final class GatewayServer extends WebSocketServer {
    private static final int MESSAGE_CONTENT = 1 << 15;

    private final CompletableFuture<Void> listening = new CompletableFuture<>();
    private final List<String> sessionEvents = new ArrayList<>();
    private final List<Instant> identifies = new CopyOnWriteArrayList<>();
    private final List<Integer> resumes = new CopyOnWriteArrayList<>();
    private final List<Runnable> heldHandshakes = new ArrayList<>();
    private String sessionId;
    private WebSocket client;
    private boolean holding;
    private boolean contentAllowed = true;
    volatile boolean historyAllowed = true;

    GatewayServer() {
        super(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 1);
        setDaemon(true);
        setTcpNoDelay(true);
        start();
        listening.join();
    }

    String url() {
        return "ws://127.0.0.1:" + getPort();
    }

    List<Instant> identifies() {
        return List.copyOf(identifies);
    }

    List<Integer> resumes() {
        return List.copyOf(resumes);
    }

    synchronized int sequence() {
        return sessionEvents.size();
    }

    synchronized boolean isConnected() {
        return client != null;
    }

    synchronized boolean allowsContent() {
        return contentAllowed;
    }

    synchronized void disallowContent() {
        contentAllowed = false;
    }

    synchronized void expireSession() {
        sessionId = null;
    }

    synchronized void hold(boolean hold) {
        holding = hold;
        if (!hold) {
            heldHandshakes.forEach(Runnable::run);
            heldHandshakes.clear();
        }
    }

    void disconnect(Consumer<WebSocket> how) {
        WebSocket socket;
        synchronized (this) {
            socket = client;
            client = null;
        }
        if (socket != null) {
            how.accept(socket);
        }
    }

    synchronized void dispatch(String type, JsonNode payload) {
        if (sessionId != null) {
            String frame =
                    Answer.JSON.writeValueAsString(Map.of("op", 0, "t", type, "s", sequence() + 1, "d", payload));
            sessionEvents.add(frame);
            if (client != null) {
                send(client, frame);
            }
        }
    }

    @Override
    public void onStart() {
        listening.complete(null);
    }

    @Override
    public void onOpen(WebSocket socket, ClientHandshake handshake) {
        send(socket, "{\"op\": 10, \"d\": {\"heartbeat_interval\": 41250}}");
    }

    @Override
    public void onMessage(WebSocket socket, String text) {
        JsonNode frame = Answer.JSON.readTree(text);
        int operation = frame.path("op").asInt(-1);
        JsonNode data = frame.path("d");
        if (operation == 1) {
            send(socket, "{\"op\": 11}");
        } else if (operation != 2 && operation != 6) {
            socket.close(4001, "Unknown opcode");
        } else if (!data.path("token").asString("").equals(FakeDiscord.TOKEN)) {
            socket.close(4004, "Authentication failed");
        } else if (operation == 6) {
            unlessHeld(() -> resume(socket, data));
        } else if (isAllowed(data.path("intents").asInt(0))) {
            unlessHeld(() -> identify(socket));
        } else {
            identifies.add(Instant.now());
            socket.close(4014, "Disallowed intent(s)");
        }
    }

    @Override
    public synchronized void onClose(WebSocket socket, int code, String reason, boolean remote) {
        if (socket.equals(client)) {
            client = null;
            if (remote && (code == 1000 || code == 1001)) {
                sessionId = null;
            }
        }
    }

    @Override
    public void onError(WebSocket socket, Exception cause) {
        listening.completeExceptionally(cause);
    }

    private synchronized boolean isAllowed(int intents) {
        return contentAllowed || (intents & MESSAGE_CONTENT) == 0;
    }

    private synchronized void unlessHeld(Runnable handshake) {
        if (holding) {
            heldHandshakes.add(handshake);
        } else {
            handshake.run();
        }
    }

    private void identify(WebSocket socket) {
        identifies.add(Instant.now());
        client = socket;
        sessionId = UUID.randomUUID().toString();
        sessionEvents.clear();
        dispatch("READY", Payloads.ready(sessionId, url()));
        dispatch("GUILD_CREATE", Payloads.guild(historyAllowed));
    }

    private void resume(WebSocket socket, JsonNode data) {
        int seen = data.path("seq").asInt(0);
        resumes.add(seen);
        if (!data.path("session_id").asString("").equals(sessionId) || seen > sequence()) {
            send(socket, "{\"op\": 9, \"d\": false}");
            return;
        }
        client = socket;
        sessionEvents.subList(seen, sequence()).forEach(frame -> send(socket, frame));
        dispatch("RESUMED", Payloads.object("{}"));
    }

    private static void send(WebSocket socket, String frame) {
        try {
            socket.send(frame);
        } catch (WebsocketNotConnectedException gone) {
            // The session keeps its events for a resume.
        }
    }
}

package dev.laneway.plugins.slack.fake;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.java_websocket.WebSocket;
import org.java_websocket.exceptions.WebsocketNotConnectedException;
import org.java_websocket.framing.Framedata;
import org.java_websocket.handshake.ClientHandshake;
import org.java_websocket.server.WebSocketServer;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Socket Mode. A ticket opens one socket. An envelope goes to one socket, and again as a retry until it is acknowledged.
 * Here that is when the next socket opens; Slack would try after up to five minutes, and then give up.
 */
public final class SocketServer extends WebSocketServer {
    private final CompletableFuture<Boolean> listening = new CompletableFuture<>();
    private final Set<String> tickets = new HashSet<>();
    private final Map<String, ObjectNode> pending = new LinkedHashMap<>();
    private final Set<String> sent = new HashSet<>();
    private final List<WebSocket> sockets = new ArrayList<>();
    private final Set<WebSocket> silent = new HashSet<>();
    private final List<String> refusals;

    SocketServer(List<String> refusals) {
        super(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 1);
        this.refusals = refusals;
        setDaemon(true);
        setTcpNoDelay(true);
        setConnectionLostTimeout(0);
        start();
        listening.join();
    }

    /** How many sockets were ever opened. */
    public synchronized int opened() {
        return sockets.size();
    }

    public synchronized List<WebSocket> open() {
        return sockets.stream().filter(WebSocket::isOpen).toList();
    }

    public synchronized int unacknowledged() {
        return pending.size();
    }

    /** The sockets that are open now stay open, and carry nothing any more. */
    public synchronized void goSilent() {
        silent.addAll(sockets);
    }

    public void disconnect(String reason) {
        broadcast("{\"type\":\"disconnect\",\"reason\":\"" + reason + "\",\"debug_info\":{\"host\":\"wss-1\"}}");
    }

    public synchronized void deliver(String type, Object payload, int attempt) {
        ObjectNode envelope = JsonMapper.shared()
                .valueToTree(Map.of(
                        "envelope_id",
                        UUID.randomUUID().toString(),
                        "type",
                        type,
                        "accepts_response_payload",
                        false,
                        "retry_attempt",
                        attempt,
                        "retry_reason",
                        attempt == 0 ? "" : "timeout",
                        "payload",
                        payload));
        pending.put(envelope.path("envelope_id").asString(), envelope);
        send(envelope);
    }

    public synchronized void retry() {
        for (ObjectNode envelope : pending.values()) {
            send(envelope.put("retry_attempt", envelope.path("retry_attempt").asInt() + 1)
                    .put("retry_reason", "timeout"));
        }
    }

    synchronized String newUrl() {
        String path = "/link/?ticket=" + UUID.randomUUID() + "&app_id=A1";
        tickets.add(path);
        return "ws://127.0.0.1:" + getPort() + path;
    }

    private void send(ObjectNode envelope) {
        List<WebSocket> live =
                open().stream().filter(each -> !silent.contains(each)).toList();
        if (!live.isEmpty()) {
            try {
                sent.add(envelope.path("envelope_id").asString());
                live.getLast().send(envelope.toString());
            } catch (WebsocketNotConnectedException justClosed) {
                // It stays pending.
            }
        }
    }

    @Override
    public void onStart() {
        listening.complete(true);
    }

    @Override
    public synchronized void onOpen(WebSocket socket, ClientHandshake handshake) {
        if (!tickets.remove(handshake.getResourceDescriptor())
                || handshake.hasFieldValue("Authorization")
                || handshake.hasFieldValue("Proxy-Authorization")) {
            refusals.add("a socket with a used ticket, or with a secret");
            socket.close();
            return;
        }
        sockets.add(socket);
        socket.send("{\"type\":\"hello\",\"num_connections\":" + open().size() + "}");
        retry();
    }

    @Override
    public synchronized void onMessage(WebSocket socket, String message) {
        String id = JsonMapper.shared().readTree(message).path("envelope_id").asString("");
        if (!sent.contains(id)) {
            refusals.add("an acknowledgement of no envelope: " + message);
        }
        pending.remove(id);
    }

    @Override
    public synchronized void onWebsocketPing(WebSocket socket, Framedata ping) {
        if (!silent.contains(socket)) {
            super.onWebsocketPing(socket, ping);
        }
    }

    @Override
    public void onClose(WebSocket socket, int code, String reason, boolean remote) {}

    @Override
    public void onError(WebSocket socket, Exception failure) {
        listening.completeExceptionally(failure);
    }
}

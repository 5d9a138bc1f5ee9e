package dev.laneway.plugins.slack;

import com.slack.api.Slack;
import com.slack.api.SlackConfig;
import com.slack.api.audit.AuditConfig;
import com.slack.api.methods.MethodsConfig;
import com.slack.api.scim.SCIMConfig;
import com.slack.api.scim2.SCIM2Config;
import com.slack.api.socket_mode.impl.SocketModeClientJavaWSImpl;
import com.slack.api.socket_mode.queue.impl.ConcurrentLinkedMessageQueue;
import com.slack.api.socket_mode.response.AckResponse;
import dev.laneway.sdk.net.Network;
import java.io.IOException;
import java.lang.reflect.Field;
import java.net.Socket;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.java_websocket.client.WebSocketClient;
import org.java_websocket.exceptions.WebsocketNotConnectedException;
import org.java_websocket.framing.CloseFrame;
import org.jspecify.annotations.Nullable;

/**
 * One Socket Mode connection, on Slack's client. That client's polling and reconnecting are off: it would tell nobody of a
 * dead connection, and leave it open.
 */
final class EventSocket implements AutoCloseable {
    private static final Slack SLACK = quietSlack();

    private final SocketModeClientJavaWSImpl client;
    private final WebSocketClient session;

    private EventSocket(URI address, Consumer<Frame> listener) throws URISyntaxException, ReflectiveOperationException {
        client =
                new SocketModeClientJavaWSImpl(
                        SLACK, "", address.toString(), 0, new ConcurrentLinkedMessageQueue(), false, false, 0) {
                    @Override
                    public void enqueueMessage(String message) {
                        listener.accept(new Frame(EventSocket.this, message));
                    }
                };
        client.addWebSocketCloseListener((code, reason) -> listener.accept(new Frame(this, null)));
        client.addWebSocketErrorListener(failure -> listener.accept(new Frame(this, null)));
        // The client has no other way to give its session a proxy with a login, or certificates to trust.
        Field field = SocketModeClientJavaWSImpl.class.getDeclaredField("currentSession");
        field.setAccessible(true);
        session = (WebSocketClient) field.get(client);
    }

    /**
     * Returns once Slack has accepted the connection. That ends if no pong has come for one and a half intervals.
     *
     * @param url holds a ticket, so no message repeats it
     * @param listener must not block
     */
    @SuppressWarnings("deprecation") // The library prefers a factory, to make a socket that is not connected yet.
    static EventSocket open(String url, Network network, Duration pingInterval, Consumer<Frame> listener)
            throws IOException, InterruptedException {
        URI address = SlackSettings.address(url, "wss?")
                .orElseThrow(() -> new IOException("Slack named no address for the socket."));
        EventSocket socket;
        try {
            socket = new EventSocket(address, listener);
        } catch (URISyntaxException | ReflectiveOperationException e) {
            throw new IllegalStateException("Slack's client is not the one that this plugin was built with", e);
        }
        boolean isOpen = false;
        try {
            socket.session.setSocket(Connections.open(address, network));
            socket.session.setTcpNoDelay(true);
            socket.session.setDaemon(true);
            socket.session.setConnectionLostTimeout((int) pingInterval.toSeconds());
            isOpen = socket.session.connectBlocking(Connections.TIME_LIMIT_MILLIS, TimeUnit.MILLISECONDS);
            if (!isOpen) {
                throw new IOException("Slack did not accept the socket at " + address.getHost() + ".");
            }
            return socket;
        } finally {
            if (!isOpen) {
                socket.close();
            }
        }
    }

    /** If the connection has ended, Slack sends the envelope again, and the engine knows its message by then. */
    void acknowledge(String envelopeId) {
        if (session.isOpen()) {
            try {
                client.sendSocketModeResponse(
                        AckResponse.builder().envelopeId(envelopeId).build());
            } catch (WebsocketNotConnectedException justClosed) {
                client.getLogger().debug("An envelope stays unacknowledged", justClosed);
            }
        }
    }

    /** Does not wait for Slack's answer, which a dead connection would never bring. */
    @Override
    public void close() {
        try (Socket unused = session.getSocket()) {
            client.close();
            session.closeConnection(CloseFrame.NORMAL, "");
        } catch (IOException failure) {
            client.getLogger().debug("The socket did not close cleanly", failure);
        }
    }

    // Each configuration starts threads that keep statistics of calls, and so do the library's own defaults.
    private static Slack quietSlack() {
        SlackConfig config = new SlackConfig();
        config.setProxyUrl(null);
        for (SlackConfig each : List.of(config, SlackConfig.DEFAULT)) {
            each.getMethodsConfig().getMetricsDatastore().setStatsEnabled(false);
            each.getAuditConfig().getMetricsDatastore().setStatsEnabled(false);
            each.getSCIMConfig().getMetricsDatastore().setStatsEnabled(false);
            each.getSCIM2Config().getMetricsDatastore().setStatsEnabled(false);
        }
        MethodsConfig.DEFAULT_SINGLETON.getMetricsDatastore().setStatsEnabled(false);
        AuditConfig.DEFAULT_SINGLETON.getMetricsDatastore().setStatsEnabled(false);
        SCIMConfig.DEFAULT_SINGLETON.getMetricsDatastore().setStatsEnabled(false);
        SCIM2Config.DEFAULT_SINGLETON.getMetricsDatastore().setStatsEnabled(false);
        return Slack.getInstance(config);
    }

    /** @param text null if the connection has ended */
    record Frame(EventSocket socket, @Nullable String text) {}
}

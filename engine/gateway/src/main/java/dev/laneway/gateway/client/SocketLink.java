package dev.laneway.gateway.client;

import dev.laneway.sdk.net.Network;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpTimeoutException;
import java.net.http.WebSocket;
import java.net.http.WebSocketHandshakeException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A link over the JDK's WebSocket. */
final class SocketLink implements Link, WebSocket.Listener {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);

    private final URI url;
    private final HttpClient http;
    private final Consumer<String> frames;
    private final Consumer<String> lost;
    private final StringBuilder partial = new StringBuilder();

    /** The socket takes one frame at a time, so each send waits for the one before it. */
    private CompletableFuture<WebSocket> lastSend = new CompletableFuture<>();

    /** @param lost gets the reason when the socket ends */
    SocketLink(URI url, Consumer<String> frames, Consumer<String> lost) {
        this.url = url;
        // Without TLS a proxy could read the token.
        this.http = (url.getScheme().equals("wss")
                        ? Network.current().httpClient()
                        : HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY))
                .build();
        this.frames = frames;
        this.lost = lost;
    }

    void open() {
        try {
            WebSocket socket = http.newWebSocketBuilder()
                    .connectTimeout(CONNECT_TIMEOUT)
                    .buildAsync(url, this)
                    .join();
            synchronized (this) {
                lastSend = CompletableFuture.completedFuture(socket);
            }
        } catch (CompletionException e) {
            http.shutdownNow();
            throw new GatewayException(
                    GatewayException.Kind.DISCONNECTED, "Cannot reach a gateway at " + url + ": " + why(e) + ".");
        }
    }

    private static String why(CompletionException failure) {
        return switch (failure.getCause()) {
            case WebSocketHandshakeException refusal ->
                "the server answered with HTTP status " + refusal.getResponse().statusCode();
            case HttpTimeoutException timeout -> "it did not answer in time";
            case ConnectException refusal -> "nothing accepts connections there";
            case Throwable other when other.getMessage() != null -> String.valueOf(other.getMessage());
            case null, default -> "the connection failed";
        };
    }

    @Override
    public synchronized void send(String frame) {
        lastSend = lastSend.thenCompose(socket -> socket.sendText(frame, true));
    }

    @Override
    public synchronized void close() {
        lastSend = lastSend.thenCompose(socket -> socket.sendClose(WebSocket.NORMAL_CLOSURE, ""))
                .orTimeout(1, TimeUnit.SECONDS)
                .whenComplete((socket, failure) -> http.shutdownNow());
    }

    @Override
    public @Nullable CompletionStage<?> onText(WebSocket socket, CharSequence data, boolean last) {
        partial.append(data);
        if (last) {
            frames.accept(partial.toString());
            partial.setLength(0);
        }
        socket.request(1);
        return null;
    }

    @Override
    public @Nullable CompletionStage<?> onClose(WebSocket socket, int status, String reason) {
        lost.accept(reason.isBlank() ? "the connection was closed" : reason);
        return null;
    }

    @Override
    public void onError(WebSocket socket, Throwable error) {
        lost.accept("the connection broke");
    }
}

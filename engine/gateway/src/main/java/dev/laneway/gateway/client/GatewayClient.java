package dev.laneway.gateway.client;

import static dev.laneway.gateway.client.GatewayException.Kind.BUSY;
import static dev.laneway.gateway.client.GatewayException.Kind.DISCONNECTED;
import static dev.laneway.gateway.client.GatewayException.Kind.REFUSED;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.laneway.gateway.protocol.Identity;
import dev.laneway.gateway.protocol.Protocol;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * One connection to a gateway. Any thread may call it. Events and answers are passed on in the order in which the
 * gateway sent them, on the connection's thread, so a callback must not block.
 */
public final class GatewayClient implements AutoCloseable {
    private static final Duration CALL_TIMEOUT = Duration.ofSeconds(30);

    private final Listener listener;
    private final Link link;
    private final AtomicLong ids = new AtomicLong();
    private final Map<String, Pending> pending = new ConcurrentHashMap<>();
    private final CompletableFuture<JsonNode> challenge = new CompletableFuture<>();
    private final CompletableFuture<String> ended = new CompletableFuture<>();
    private volatile boolean heardSinceCheck;
    private volatile boolean established;

    private GatewayClient(Listener listener, Function<GatewayClient, Link> opener) {
        this.listener = listener;
        link = opener.apply(this);
    }

    /** Connects as the admin to an engine of this process. */
    public static GatewayClient inProcess(Protocol protocol, Listener listener) {
        return new GatewayClient(listener, client -> {
            var connection = protocol.open(Identity.ADMIN, client::receive, client::end);
            return new Link() {
                @Override
                public void send(String frame) {
                    connection.receive(frame);
                }

                @Override
                public void close() {
                    connection.close();
                }
            };
        });
    }

    /**
     * Connects over a socket, and shows the token.
     *
     * @throws GatewayException if nobody answers there, or the token is refused
     */
    public static GatewayClient connect(URI url, String token, Listener listener) {
        GatewayClient client = new GatewayClient(listener, self -> new SocketLink(url, self::receive, self::end));
        ((SocketLink) client.link).open();
        try {
            client.greet(token);
            return client;
        } catch (GatewayException e) {
            client.close();
            throw new GatewayException(e.kind(), "Cannot use the gateway at " + url + ": " + e.getMessage());
        }
    }

    private void greet(String token) {
        await(challenge);
        JsonNode hello = call(
                "connect",
                Map.of(
                        "minProtocol",
                        Protocol.VERSION,
                        "maxProtocol",
                        Protocol.VERSION,
                        "client",
                        Map.of("id", "laneway-cli", "mode", "cli"),
                        "role",
                        "operator",
                        "auth",
                        Map.of("token", token)));
        established = true;
        expectTraffic(2 * hello.path("policy").path("tickIntervalMs").asLong(30_000));
    }

    /** A peer that vanished, as after a laptop's sleep, closes nothing. Only the missing ticks tell. */
    private void expectTraffic(long withinMs) {
        heardSinceCheck = false;
        CompletableFuture.delayedExecutor(withinMs, TimeUnit.MILLISECONDS).execute(() -> {
            if (heardSinceCheck) {
                expectTraffic(withinMs);
            } else {
                end("the gateway has gone silent");
            }
        });
    }

    /**
     * Calls a method and returns its payload.
     *
     * @param params anything that Jackson writes as a JSON object, such as a map
     * @throws GatewayException if the answer is an error, or none comes
     */
    public JsonNode call(String method, Object params) {
        CompletableFuture<JsonNode> answer = new CompletableFuture<>();
        request(method, params, answer::complete, answer::completeExceptionally);
        return await(answer);
    }

    /** As {@link #call}, and waits for as long as the connection lasts. */
    public JsonNode callPatiently(String method, Object params) {
        CompletableFuture<JsonNode> answer = new CompletableFuture<>();
        request(method, params, answer::complete, answer::completeExceptionally);
        answer.handle((payload, failure) -> true).join();
        return await(answer);
    }

    /** As {@link #call}, without waiting. Exactly one of the callbacks runs. */
    public void request(String method, Object params, Consumer<JsonNode> answered, Consumer<GatewayException> failed) {
        String id = Long.toString(ids.incrementAndGet());
        pending.put(id, new Pending(answered, failed));
        if (ended.isDone()) {
            failPending();
        } else {
            link.send(JsonMapper.shared()
                    .writeValueAsString(Map.of("type", "req", "id", id, "method", method, "params", params)));
        }
    }

    private static JsonNode await(CompletableFuture<JsonNode> answer) {
        try {
            return Uninterruptibles.getUninterruptibly(answer, CALL_TIMEOUT);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof GatewayException cause ? cause : new IllegalStateException(e);
        } catch (TimeoutException e) {
            throw new GatewayException(
                    DISCONNECTED, "The gateway gave no answer in " + CALL_TIMEOUT.toSeconds() + " s.");
        }
    }

    private void receive(String text) {
        heardSinceCheck = true;
        JsonNode frame;
        try {
            frame = JsonMapper.shared().readTree(text);
        } catch (JacksonException e) {
            end("the server sent something that is not JSON");
            return;
        }
        String event = frame.path("event").asString("");
        if (event.isEmpty()) {
            Pending call = pending.remove(frame.path("id").asString(""));
            if (call != null) {
                call.settle(frame);
            }
        } else if (event.equals("connect.challenge")) {
            challenge.complete(frame);
        } else if (!ended.isDone()) {
            listener.event(event, frame.path("payload"));
        }
    }

    private void end(String reason) {
        if (ended.complete(reason)) {
            link.close();
            if (established) {
                listener.lost(reason);
            }
            failPending();
        }
    }

    private void failPending() {
        GatewayException failure =
                new GatewayException(DISCONNECTED, "The gateway did not answer: " + ended.join() + ".");
        challenge.completeExceptionally(failure);
        for (String id : List.copyOf(pending.keySet())) {
            Pending call = pending.remove(id);
            if (call != null) {
                call.failed.accept(failure);
            }
        }
    }

    @Override
    public void close() {
        established = false;
        end("the connection was closed");
    }

    /** Hears what the gateway says unasked. */
    @FunctionalInterface
    public interface Listener {
        /** For a client that only makes calls. */
        Listener NONE = (name, payload) -> {};

        void event(String name, JsonNode payload);

        /** The connection has ended, and not by {@link GatewayClient#close()}. */
        default void lost(String reason) {}
    }

    private record Pending(Consumer<JsonNode> answered, Consumer<GatewayException> failed) {
        void settle(JsonNode response) {
            if (response.path("ok").asBoolean(false)) {
                answered.accept(response.path("payload"));
            } else {
                JsonNode error = response.path("error");
                failed.accept(new GatewayException(
                        error.path("retryable").asBoolean(false) ? BUSY : REFUSED,
                        error.path("message").asString("The gateway refused the call.")));
            }
        }
    }
}

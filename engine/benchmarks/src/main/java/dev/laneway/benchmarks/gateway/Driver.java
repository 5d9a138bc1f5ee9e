package dev.laneway.benchmarks.gateway;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * One client of the gateway protocol. Each session sends its next message on the final event of its last, and a turn counts
 * only if that event has the message's own marker.
 */
final class Driver implements WebSocket.Listener, AutoCloseable {
    private static final JsonMapper JSON = new JsonMapper();
    private static final HttpClient HTTP =
            HttpClient.newBuilder().executor(Runnable::run).build();
    private static final AtomicLong NUMBERS = new AtomicLong();
    private static final long LIMIT_MINUTES = 5;

    private final String token;
    private final EchoModel model;
    private final StringBuilder frame = new StringBuilder();
    private final Map<String, Sent> sent = new HashMap<>();
    private final CompletableFuture<WebSocket> opened = new CompletableFuture<>();
    private CompletableFuture<WebSocket> writing = opened;

    /** Of the handshake, and then of each round. */
    private CompletableFuture<Boolean> done = new CompletableFuture<>();

    private List<Double> millisToModel = new ArrayList<>();

    private Driver(String token, EchoModel model) {
        this.token = token;
        this.model = model;
    }

    /** Returns once the handshake is over. */
    static Driver connect(int port, String token, EchoModel model) {
        Driver driver = new Driver(token, model);
        HTTP.newWebSocketBuilder()
                .buildAsync(URI.create("ws://127.0.0.1:" + port), driver)
                .join();
        await(driver.done);
        return driver;
    }

    /** Has new sessions take one turn that is not timed, and then so many that are. */
    Round run(int sessions, int turns) {
        List<String> keys = new ArrayList<>();
        for (int i = 0; i < sessions; i++) {
            keys.add("agent:main:load-" + NUMBERS.incrementAndGet());
        }
        await(begin(keys, 1));
        long start = System.nanoTime();
        await(begin(keys, turns));
        double seconds = (System.nanoTime() - start) / 1e9;
        synchronized (this) {
            return new Round(sessions * turns / seconds, List.copyOf(millisToModel));
        }
    }

    @Override
    public void onOpen(WebSocket socket) {
        opened.complete(socket);
        socket.request(Long.MAX_VALUE);
    }

    @Override
    public synchronized @Nullable CompletionStage<?> onText(WebSocket socket, CharSequence piece, boolean isLast) {
        frame.append(piece);
        if (isLast) {
            take(JSON.readTree(frame.toString()));
            frame.setLength(0);
        }
        return null;
    }

    @Override
    public @Nullable CompletionStage<?> onClose(WebSocket socket, int status, String reason) {
        fail("The gateway closed the connection: " + status + " " + reason);
        return null;
    }

    @Override
    public synchronized void onError(WebSocket socket, Throwable failure) {
        done.completeExceptionally(failure);
    }

    @Override
    public void close() {
        opened.join().abort();
    }

    private synchronized CompletableFuture<Boolean> begin(List<String> keys, int turns) {
        done = new CompletableFuture<>();
        millisToModel = new ArrayList<>();
        keys.forEach(key -> send(key, turns));
        return done;
    }

    private void take(JsonNode json) {
        String event = json.path("event").asString("");
        if (event.equals("connect.challenge")) {
            shakeHands();
        } else if (event.equals("chat")) {
            takeChat(json.path("payload"));
        } else if (json.path("type").asString("").equals("res")) {
            if (!json.path("ok").asBoolean(false)) {
                fail("The gateway refused a request: " + json);
            } else if (json.path("id").asString("").equals("connect")) {
                done.complete(true);
            }
        }
    }

    private void shakeHands() {
        write("""
            {"type":"req","id":"connect","method":"connect","params":{"minProtocol":4,"maxProtocol":4,"role":"operator",\
            "scopes":["operator.read","operator.write","operator.admin"],"auth":{"token":"%s"},\
            "client":{"id":"gateway-client","mode":"backend","version":"1","platform":"linux"}}}""".formatted(token));
    }

    private void takeChat(JsonNode chat) {
        String state = chat.path("state").asString("");
        Sent turn = List.of("final", "error", "aborted").contains(state)
                ? sent.remove(chat.path("runId").asString(""))
                : null;
        if (turn == null) {
            return;
        }
        if (!state.equals("final") || !chat.path("message").toString().contains(turn.marker())) {
            fail("A turn did not end with its answer: " + chat);
            return;
        }
        millisToModel.add((model.takeArrival(turn.marker()) - turn.at()) / 1e6);
        if (turn.left() > 1) {
            send(turn.session(), turn.left() - 1);
        } else if (sent.isEmpty()) {
            done.complete(true);
        }
    }

    private void send(String session, int left) {
        long number = NUMBERS.incrementAndGet();
        String id = "turn-" + number;
        String marker = EchoModel.marker(number);
        sent.put(id, new Sent(session, marker, System.nanoTime(), left));
        write("{\"type\":\"req\",\"id\":\"" + id + "\",\"method\":\"chat.send\",\"params\":{\"sessionKey\":\"" + session
                + "\",\"message\":\"Hello " + marker + "\",\"idempotencyKey\":\"" + id + "\"}}");
    }

    private void write(String text) {
        writing = writing.thenCompose(socket -> socket.sendText(text, true));
    }

    private synchronized void fail(String why) {
        done.completeExceptionally(new IllegalStateException(why));
    }

    private static void await(CompletableFuture<Boolean> step) {
        step.orTimeout(LIMIT_MINUTES, TimeUnit.MINUTES).join();
    }

    record Round(double turnsASecond, List<Double> millisToModel) {}

    /** @param left the turns that its session has yet to take, with this one */
    private record Sent(String session, String marker, long at, int left) {}
}

package dev.laneway.benchmarks.cluster;

import static com.google.common.util.concurrent.Uninterruptibles.sleepUninterruptibly;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;

/** A Chat Completions server that takes its time, and answers with the number of the node that asked. */
final class SlowModel implements AutoCloseable {
    private static final String EVENTS = """
            data: {"choices":[{"index":0,"delta":{"role":"assistant","content":"%s"},"finish_reason":"stop"}]}

            data: [DONE]

            """;

    private final HttpServer server;
    private volatile Duration time = Duration.ZERO;

    SlowModel() throws IOException {
        // Otherwise each answer waits 40 ms more, for a delayed acknowledgement.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 128);
        server.setExecutor(Thread::startVirtualThread);
        server.createContext("/", this::answer);
        server.start();
    }

    String urlFor(int node) {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/" + node + "/v1";
    }

    void take(Duration forEachAnswer) {
        time = forEachAnswer;
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            exchange.getRequestBody().readAllBytes();
            sleepUninterruptibly(time);
            String node = exchange.getRequestURI().getPath().split("/", -1)[1];
            byte[] events = EVENTS.replace("%s", node).getBytes(UTF_8);
            exchange.getResponseHeaders().set("Content-Type", "text/event-stream");
            exchange.sendResponseHeaders(200, events.length);
            exchange.getResponseBody().write(events);
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}

package dev.laneway.plugins.llm.real;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.laneway.plugins.llm.fake.ModelRequest;
import dev.laneway.plugins.llm.fake.Protocol;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import tools.jackson.databind.json.JsonMapper;

/** Passes requests on to a real server and its answers back, both unchanged, so that a test can see and delay them. */
public final class Relay implements AutoCloseable {
    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();
    private final HttpServer server =
            HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
    private final List<Call> calls = new CopyOnWriteArrayList<>();
    private final RealServer target;
    private volatile CompletableFuture<Boolean> gate = CompletableFuture.completedFuture(true);

    public Relay(RealServer target) throws IOException {
        this.target = target;
        server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
        server.createContext("/", this::pass);
        server.start();
    }

    /** The value for {@code runtimes.llm.baseUrl}. */
    public String baseUrl() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/v1";
    }

    /** Each request for an answer or a summary so far, with the status that the server gave it. */
    public List<Call> calls() {
        return List.copyOf(calls);
    }

    /** Keeps the model's answers back until {@link #release()}. */
    public void hold() {
        gate = new CompletableFuture<>();
    }

    public void release() {
        gate.complete(true);
    }

    @Override
    public void close() {
        release();
        server.stop(0);
        client.shutdownNow();
    }

    private void pass(HttpExchange exchange) throws IOException {
        try (exchange) {
            byte[] body = exchange.getRequestBody().readAllBytes();
            HttpRequest request = HttpRequest.newBuilder(URI.create(target.url() + exchange.getRequestURI()))
                    .method(exchange.getRequestMethod(), HttpRequest.BodyPublishers.ofByteArray(body))
                    .header("Content-Type", "application/json")
                    .build();
            HttpResponse<InputStream> response = client.send(request, HttpResponse.BodyHandlers.ofInputStream());
            try (InputStream answer = response.body()) {
                Protocol.at(exchange.getRequestURI().getPath()).ifPresent(protocol -> {
                    calls.add(new Call(
                            new ModelRequest(
                                    protocol, Map.of(), JsonMapper.shared().readTree(body)),
                            response.statusCode()));
                    gate.join();
                });
                exchange.getResponseHeaders()
                        .put("Content-Type", response.headers().allValues("Content-Type"));
                exchange.sendResponseHeaders(response.statusCode(), 0);
                byte[] buffer = new byte[8192];
                for (int count = answer.read(buffer); count >= 0; count = answer.read(buffer)) {
                    exchange.getResponseBody().write(buffer, 0, count);
                    exchange.getResponseBody().flush();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    public record Call(ModelRequest request, int status) {}
}

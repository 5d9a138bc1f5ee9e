package dev.laneway.plugins.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A client's server, which checks each reply as the Standard Webhooks specification asks. */
final class ReplyReceiver implements AutoCloseable {
    final List<JsonNode> replies = new CopyOnWriteArrayList<>();

    /** What it answers to a reply that is rightly signed; zero to hang up. */
    volatile int status = 204;

    private final HttpServer server;
    private final String token;

    ReplyReceiver(String token) throws IOException {
        this.token = token;
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/replies", this::take);
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/replies?key=hidden";
    }

    private void take(HttpExchange exchange) throws IOException {
        try (exchange) {
            String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            int answer = isSigned(exchange, body) ? status : 401;
            if (answer == 204) {
                replies.add(JsonMapper.shared().readTree(body));
            }
            if (answer != 0) {
                exchange.getResponseHeaders().add("Retry-After", "7");
                exchange.getResponseHeaders().add("Location", url());
                exchange.sendResponseHeaders(answer, -1);
            }
        } catch (GeneralSecurityException e) {
            throw new IOException(e);
        }
    }

    private boolean isSigned(HttpExchange exchange, String body) throws GeneralSecurityException {
        Function<String, String> header = exchange.getRequestHeaders()::getFirst;
        long seconds = Long.parseLong(header.apply("webhook-timestamp"));
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(token.getBytes(UTF_8), "HmacSHA256"));
        byte[] signature = mac.doFinal(
                "%s.%d.%s".formatted(header.apply("webhook-id"), seconds, body).getBytes(UTF_8));
        return Math.abs(Instant.now().getEpochSecond() - seconds) < 300
                && header.apply("webhook-signature")
                        .equals("v1," + Base64.getEncoder().encodeToString(signature));
    }

    @Override
    public void close() {
        server.stop(0);
    }
}

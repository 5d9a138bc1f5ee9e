package dev.laneway.examples.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The address that takes replies, as the README describes it. */
final class FakeChatService implements AutoCloseable {
    static final String SECRET = "a shared secret";
    static final Signer SIGNER = new Signer(SECRET);

    private final List<JsonNode> posts = new CopyOnWriteArrayList<>();
    private final HttpServer server;
    volatile boolean refuses;

    FakeChatService() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0, "/", this::take);
        server.start();
    }

    String url() {
        return "http://localhost:" + server.getAddress().getPort() + "/";
    }

    /** The posts in a chat that have this member. */
    Stream<JsonNode> posts(String chat, String member) {
        return posts.stream()
                .filter(post -> post.has(member)
                        && post.at("/reference/route/chat").asString().equals(chat));
    }

    List<String> texts(String chat) {
        return posts(chat, "text").map(post -> post.get("text").asString()).toList();
    }

    private void take(HttpExchange exchange) throws IOException {
        try (exchange) {
            byte[] body = exchange.getRequestBody().readAllBytes();
            JsonNode post = JsonMapper.shared().readTree(body);
            boolean valid =
                    SIGNER.sign(body).equals(exchange.getRequestHeaders().getFirst("X-Signature"))
                            && post.path("text").asString("").getBytes(UTF_8).length <= 4000
                            && post.path("buttons").size() <= 5;
            if (valid && !refuses) {
                posts.add(post);
            }
            exchange.sendResponseHeaders(valid && !refuses ? 204 : 400, -1);
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}

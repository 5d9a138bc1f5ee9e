package dev.laneway.acceptance.crash;

import static com.google.common.util.concurrent.Uninterruptibles.sleepUninterruptibly;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.laneway.acceptance.rig.Program;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Queue;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * A client of the channel {@code http}, as its page describes one. It posts each message to any node's webhook until one
 * takes it, and ignores a reply whose id it has seen.
 */
final class HookChats implements Chats {
    private static final String TOKEN = "the-token-of-the-shop";

    private final Supplier<Program> anyNode;
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final InOrder chats = new InOrder();
    private final Map<String, JsonNode> replies = new LinkedHashMap<>();
    private final Queue<String> refusals = new ConcurrentLinkedQueue<>();
    private int ids;

    HookChats(Supplier<Program> anyNode) throws IOException {
        this.anyNode = anyNode;
        server.createContext("/", this::takeReply);
        server.start();
    }

    @Override
    public String channel() {
        return "http";
    }

    @Override
    public void addTo(Program program) {
        program.set("channels.http.clients.shop.token", TOKEN)
                .set(
                        "channels.http.clients.shop.replyUrl",
                        "http://127.0.0.1:" + server.getAddress().getPort() + "/");
    }

    @Override
    public void vary(Program program, boolean other) {
        program.set("channels.http.clients.desk.token", "the-token-of-the-desk" + (other ? "-2" : ""));
    }

    @Override
    public void send(int chat, String text) {
        String body =
                JsonMapper.shared().writeValueAsString(Map.of("id", "m" + ++ids, "chat", name(chat), "text", text));
        var unused = chats.add(name(chat), () -> deliver(body));
    }

    @Override
    public boolean carriesFiles() {
        return false;
    }

    @Override
    public void sendPicture(int chat, String caption, byte[] picture) {
        throw new UnsupportedOperationException("The channel http takes only text");
    }

    @Override
    public boolean isAllConfirmed() {
        return chats.isAllSettled();
    }

    @Override
    public synchronized List<String> texts(int chat) {
        return replies.values().stream()
                .filter(reply -> reply.path("chat").asString().equals(name(chat)))
                .map(reply -> reply.path("text").asString())
                .toList();
    }

    @Override
    public List<ShownFile> files(int chat) {
        return List.of();
    }

    @Override
    public List<String> refusals() {
        return List.copyOf(refusals);
    }

    @Override
    public void close() {
        server.stop(0);
        http.shutdownNow();
    }

    private int deliver(String body) {
        int status = post(body);
        while (status == 503 || status == 504) {
            sleepUninterruptibly(AnyNode.BETWEEN_TRIES);
            status = post(body);
        }
        if (status != 202) {
            refusals.add(body + " got the status " + status);
        }
        return status;
    }

    /** A node that is down or silent counts as 503, as it would behind a load balancer. */
    private int post(String body) {
        try {
            HttpRequest request = HttpRequest.newBuilder(anyNode.get().address("/hooks/http"))
                    .header("Authorization", "Bearer " + TOKEN)
                    .timeout(AnyNode.ONE_TRY)
                    .POST(HttpRequest.BodyPublishers.ofString(body))
                    .build();
            return http.sendAsync(request, HttpResponse.BodyHandlers.discarding())
                    .join()
                    .statusCode();
        } catch (CompletionException | NoSuchElementException downOrSilent) {
            return 503;
        }
    }

    private void takeReply(HttpExchange exchange) throws IOException {
        try (exchange) {
            note(JsonMapper.shared().readTree(exchange.getRequestBody().readAllBytes()));
            exchange.sendResponseHeaders(204, -1);
        }
    }

    private synchronized void note(JsonNode reply) {
        JsonNode before = replies.putIfAbsent(reply.path("id").asString(), reply);
        if (before != null && !before.path("text").equals(reply.path("text"))) {
            refusals.add(reply + " has the id of " + before);
        }
    }

    private static String name(int chat) {
        return "order" + chat;
    }
}

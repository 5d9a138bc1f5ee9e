package dev.laneway.plugins.acp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.agentclientprotocol.sdk.spec.AcpSchema.HttpHeader;
import com.agentclientprotocol.sdk.spec.AcpSchema.McpServer;
import com.agentclientprotocol.sdk.spec.AcpSchema.McpServerHttp;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * An MCP server on loopback, which is the protocol's only way to give an agent tools. It starts when it is first needed.
 *
 * <p>A key keeps other programs and web pages out. Each conversation has its own address, which cannot be worked out from
 * another's, and which takes calls only while that conversation has a turn.
 */
final class ToolServer implements AutoCloseable {
    static final String NAME = "laneway";

    private static final int MAX_REQUEST_BYTES = 4 << 20;

    private final String authorization = "Bearer " + UUID.randomUUID();
    private final String salt = UUID.randomUUID().toString();
    private final Map<String, ToolCalls> turnsByPath = new ConcurrentHashMap<>();
    private final McpMethods methods = new McpMethods();
    private @Nullable HttpServer server;
    private boolean closed;

    /** Passes a conversation's calls to its turn until {@link #leave}, and returns what tells the agent the way. */
    McpServer enter(String conversationId, ToolCalls turn) throws IOException {
        String url = "http://127.0.0.1:" + port() + pathOf(conversationId);
        methods.list(turn.tools());
        turnsByPath.put(pathOf(conversationId), turn);
        return new McpServerHttp(NAME, url, List.of(new HttpHeader("Authorization", authorization)));
    }

    void leave(ToolCalls turn) {
        turnsByPath.values().remove(turn);
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (server != null) {
            server.stop(0);
            server = null;
        }
    }

    private synchronized int port() throws IOException {
        if (closed) {
            throw new IOException("its runtime is closed");
        }
        if (server == null) {
            InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
            server = HttpServer.create(new InetSocketAddress(loopback, 0), 0, "/", this::handle);
            server.setExecutor(Thread::startVirtualThread);
            server.start();
        }
        return server.getAddress().getPort();
    }

    private String pathOf(String conversationId) {
        return "/" + UUID.nameUUIDFromBytes((salt + conversationId).getBytes(UTF_8));
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            String given = String.valueOf(exchange.getRequestHeaders().getFirst("Authorization"));
            if (!MessageDigest.isEqual(authorization.getBytes(UTF_8), given.getBytes(UTF_8))) {
                exchange.sendResponseHeaders(403, -1);
            } else if (!exchange.getRequestMethod().equals("POST")) {
                exchange.getResponseHeaders().set("Allow", "POST");
                exchange.sendResponseHeaders(405, -1);
            } else {
                answer(exchange);
            }
        }
    }

    private void answer(HttpExchange exchange) throws IOException {
        byte[] request = exchange.getRequestBody().readNBytes(MAX_REQUEST_BYTES + 1);
        if (request.length > MAX_REQUEST_BYTES) {
            exchange.sendResponseHeaders(413, -1);
            return;
        }
        Optional<byte[]> answer =
                methods.answer(request, turnsByPath.get(exchange.getRequestURI().getPath()));
        if (answer.isEmpty()) {
            exchange.sendResponseHeaders(202, -1);
            return;
        }
        exchange.getResponseHeaders().set("Content-Type", "application/json");
        exchange.sendResponseHeaders(200, answer.get().length);
        exchange.getResponseBody().write(answer.get());
    }
}

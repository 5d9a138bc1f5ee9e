package dev.laneway.plugins.llm.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * A server of revision 2025-06-18 over Streamable HTTP, with sessions. It refuses what that revision lets a server
 * refuse, and closing it fails the test if it had to. Its tools return their arguments.
 */
final class HttpTools implements AutoCloseable {
    private static final String VERSION = "2025-06-18";

    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final HttpServer server;
    private final Map<String, Handler> handlers = new ConcurrentHashMap<>();
    private final Set<String> sessions = ConcurrentHashMap.newKeySet();
    private final Set<String> initialized = ConcurrentHashMap.newKeySet();
    private final List<Request> requests = new CopyOnWriteArrayList<>();
    private final List<String> violations = new CopyOnWriteArrayList<>();
    private volatile String tools = "{\"name\":\"echo\",\"inputSchema\":{\"type\":\"object\"}}";
    private volatile int statusForLostSession = 404;
    private volatile CountDownLatch thawed = new CountDownLatch(0);

    @FunctionalInterface
    interface Handler {
        void handle(Request request) throws IOException, InterruptedException;
    }

    HttpTools() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.setExecutor(threads);
        server.createContext("/", this::serve);
        server.start();
        behave();
    }

    String url(String path) {
        return "http://127.0.0.1:" + server.getAddress().getPort() + path;
    }

    /** @param entries JSON values, separated by commas */
    void list(String entries) {
        tools = entries;
    }

    /** Replaces what it does for a method of MCP, or for GET or DELETE. */
    void on(String method, Handler handler) {
        handlers.put(method, handler);
    }

    /** Undoes every {@link #on}. */
    void behave() {
        on("initialize", this::initialize);
        on("ping", request -> request.result("{}"));
        on("tools/list", request -> request.result("{\"tools\":[" + tools + "]}"));
        on(
                "tools/call",
                request -> request.say(request.body().at("/params/arguments").toString()));
        on("GET", request -> request.answer(405, "text/plain", ""));
    }

    void redirect(String path, String location) {
        server.createContext(path, exchange -> {
            exchange.getResponseHeaders().add("Location", location);
            exchange.sendResponseHeaders(307, -1);
            exchange.close();
        });
    }

    void forgetSessions(int status) {
        statusForLostSession = status;
        sessions.clear();
    }

    /** It goes on accepting requests, but answers none. */
    void freeze() {
        thawed = new CountDownLatch(1);
    }

    void thaw() {
        thawed.countDown();
    }

    List<Request> requests() {
        return requests;
    }

    List<Request> requests(String method) {
        return requests.stream().filter(each -> each.method().equals(method)).toList();
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
        if (!violations.isEmpty()) {
            throw new AssertionError(violations);
        }
    }

    void initialize(Request request) throws IOException {
        String session = UUID.randomUUID().toString();
        sessions.add(session);
        request.exchange().getResponseHeaders().add("Mcp-Session-Id", session);
        request.result("""
                {"protocolVersion":"%s","capabilities":{"tools":{}},"serverInfo":{"name":"fake","version":"1"}}""".formatted(VERSION));
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            Request request = new Request(
                    exchange,
                    JsonMapper.shared().readTree(exchange.getRequestBody().readAllBytes()));
            requests.add(request);
            thawed.await();
            String session = request.header("Mcp-Session-Id");
            if (!session.isEmpty() && !sessions.contains(session)) {
                request.error(statusForLostSession, "No valid session ID provided");
            } else if (request.method().equals("server/discover")) {
                request.error(400, "Server not initialized");
            } else if (!isWellFormed(request, session)) {
                violations.add(
                        request.method() + " " + exchange.getRequestHeaders().entrySet());
                request.error(400, "Malformed");
            } else {
                if (request.method().equals("notifications/initialized")) {
                    initialized.add(session);
                }
                handlers.getOrDefault(request.method(), notice -> exchange.sendResponseHeaders(202, -1))
                        .handle(request);
            }
        } catch (InterruptedException closed) {
            // Closing the server ends what it holds.
        }
    }

    private boolean isWellFormed(Request request, String session) {
        boolean isPost = request.exchange().getRequestMethod().equals("POST");
        if (isPost
                && !(request.header("Accept").contains("application/json")
                        && request.header("Accept").contains("text/event-stream")
                        && request.header("Content-Type").startsWith("application/json")
                        && request.body().path("jsonrpc").asString("").equals("2.0"))) {
            return false;
        }
        return request.method().equals("initialize")
                ? session.isEmpty()
                : !session.isEmpty()
                        && request.header("MCP-Protocol-Version").equals(VERSION)
                        && (initialized.contains(session) || !request.method().startsWith("tools/"));
    }

    record Request(HttpExchange exchange, JsonNode body) {
        /** The method of MCP, or else of HTTP. */
        String method() {
            return body.path("method").asString(exchange.getRequestMethod());
        }

        String header(String name) {
            Headers headers = exchange.getRequestHeaders();
            return Objects.requireNonNullElse(headers.getFirst(name), "");
        }

        /** This request's response with the text as a tool's result. */
        String responseWith(String text) {
            return response("result", "{\"content\":[{\"type\":\"text\",\"text\":" + quoted(text) + "}]}");
        }

        void say(String text) throws IOException {
            answer(200, "application/json", responseWith(text));
        }

        void result(String json) throws IOException {
            answer(200, "application/json", response("result", json));
        }

        void error(int status, String message) throws IOException {
            answer(
                    status,
                    "application/json",
                    response("error", "{\"code\":-32000,\"message\":" + quoted(message) + "}"));
        }

        void stream(String events) throws IOException {
            answer(200, "text/event-stream", events);
        }

        /** Begins the response, which ends when the handler returns. */
        void answer(int status, String type, String text) throws IOException {
            exchange.getResponseHeaders().add("Content-Type", type);
            exchange.sendResponseHeaders(status, 0);
            write(text);
        }

        void write(String text) throws IOException {
            exchange.getResponseBody().write(text.getBytes(UTF_8));
            exchange.getResponseBody().flush();
        }

        private String response(String field, String json) {
            return "{\"jsonrpc\":\"2.0\",\"id\":%s,\"%s\":%s}".formatted(body.get("id"), field, json);
        }

        private static String quoted(String text) {
            return JsonMapper.shared().writeValueAsString(text);
        }
    }
}

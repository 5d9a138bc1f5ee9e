package dev.laneway.plugins.llm.fake;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * An MCP server on standard input and output; {@link ScriptedTools} says how to start it. Its tools:
 *
 * <ul>
 *   <li>{@code echo} returns its argument {@code text}, and {@code fail} returns it as an error.
 *   <li>{@code hold} waits for the test. So does {@code block}, but the server reads nothing meanwhile.
 *   <li>{@code give} returns its arguments as the whole result.
 *   <li>{@code ask} sends the client a request with the method in {@code text}, and returns the response.
 *   <li>{@code pid} returns the process's id.
 *   <li>{@code environment} returns the names of the process's variables.
 *   <li>{@code grow} adds a tool called {@code files/read.all}.
 *   <li>{@code linger} makes the process outlast its input by two minutes, as a careless server does, and returns its id.
 * </ul>
 *
 * <p>It ignores pings if the variable {@code IGNORE_PINGS} is set.
 */
public final class McpServerMain {
    private static final JsonMapper JSON = JsonMapper.shared();
    private static final int PAGE = 4;
    private static final JsonNode SCHEMA = JSON.readTree("""
            {"type": "object", "required": [],
             "properties": {"text": {"type": "string", "maxLength": 1000000}, "tone": {"$ref": "#/definitions/tone"}},
             "definitions": {"tone": {"enum": ["calm", "loud"]}}}""");

    private final int controlPort;
    private final List<String> tools = new ArrayList<>(
            List.of("echo", "fail", "hold", "block", "give", "ask", "pid", "environment", "grow", "linger"));
    private final Map<JsonNode, Socket> heldCalls = new ConcurrentHashMap<>();
    private boolean lingers;

    private McpServerMain(int controlPort) {
        this.controlPort = controlPort;
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        System.out.println("A banner, which many servers print although they should not");
        McpServerMain server = new McpServerMain(Integer.parseInt(arguments[0]));
        BufferedReader lines = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            server.handle(JSON.readTree(line));
        }
        if (server.lingers) {
            Thread.sleep(Duration.ofMinutes(2));
        }
    }

    private void handle(JsonNode message) throws IOException {
        JsonNode id = message.path("id");
        JsonNode params = message.path("params");
        switch (message.path("method").asString("")) {
            case "initialize" ->
                respond(
                        id,
                        Map.of(
                                "protocolVersion",
                                params.path("protocolVersion"),
                                "capabilities",
                                Map.of("tools", Map.of("listChanged", true)),
                                "serverInfo",
                                Map.of("name", "scripted", "version", "1")));
            case "ping" -> {
                if (System.getenv("IGNORE_PINGS") == null) {
                    respond(id, Map.of());
                }
            }
            // A response to the request of the tool ask, which has the id of its call.
            case "" -> result(id, message.toString(), false);
            case "tools/list" -> respond(id, page(params.path("cursor").asInt(0)));
            case "tools/call" -> call(id, params);
            case "notifications/cancelled" -> cancel(params.path("requestId"));
            default -> {}
        }
    }

    private Map<String, Object> page(int from) {
        List<?> page = tools.stream()
                .skip(from)
                .limit(PAGE)
                .map(name -> Map.of("name", name, "description", "The tool " + name, "inputSchema", SCHEMA))
                .toList();
        return from + PAGE < tools.size()
                ? Map.of("tools", page, "nextCursor", Integer.toString(from + PAGE))
                : Map.of("tools", page);
    }

    private void call(JsonNode id, JsonNode params) throws IOException {
        String name = params.path("name").asString();
        switch (name) {
            case "echo", "fail" -> result(id, params.at("/arguments/text").asString(""), name.equals("fail"));
            case "hold" -> Thread.startVirtualThread(hold(id, params));
            case "block" -> hold(id, params).run();
            case "give" -> respond(id, params.path("arguments"));
            case "ask" -> send(Map.of("jsonrpc", "2.0", "id", id, "method", params.at("/arguments/text")));
            case "pid" -> result(id, Long.toString(ProcessHandle.current().pid()), false);
            case "environment" -> result(id, String.join(" ", System.getenv().keySet()), false);
            case "grow" -> {
                tools.add("files/read.all");
                send(Map.of("jsonrpc", "2.0", "method", "notifications/tools/list_changed"));
                result(id, "grown", false);
            }
            case "linger" -> {
                lingers = true;
                result(id, Long.toString(ProcessHandle.current().pid()), false);
            }
            default -> result(id, "ran " + name, false);
        }
    }

    private Runnable hold(JsonNode id, JsonNode params) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), controlPort);
        heldCalls.put(id, socket);
        Map<String, Object> call = Map.of("pid", ProcessHandle.current().pid(), "arguments", params.path("arguments"));
        socket.getOutputStream().write((JSON.writeValueAsString(call) + "\n").getBytes(UTF_8));
        return () -> obey(socket, id, params.at("/_meta/progressToken"));
    }

    private void obey(Socket socket, JsonNode id, JsonNode progressToken) {
        try (socket) {
            BufferedReader lines = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                JsonNode order = JSON.readTree(line);
                if (order.isString()) {
                    result(id, order.asString(), false);
                    return;
                }
                send(Map.of(
                        "jsonrpc",
                        "2.0",
                        "method",
                        "notifications/progress",
                        "params",
                        Map.of("progressToken", progressToken, "progress", order)));
            }
        } catch (IOException cancelled) {
            // A cancelled request gets no response.
        } finally {
            heldCalls.remove(id);
        }
    }

    private void cancel(JsonNode id) throws IOException {
        Socket socket = heldCalls.get(id);
        if (socket != null) {
            socket.close();
        }
    }

    private static void result(JsonNode id, String text, boolean isError) {
        respond(id, Map.of("content", List.of(Map.of("type", "text", "text", text)), "isError", isError));
    }

    private static void respond(JsonNode id, Object result) {
        send(Map.of("jsonrpc", "2.0", "id", id, "result", result));
    }

    private static void send(Object message) {
        System.out.writeBytes((JSON.writeValueAsString(message) + "\n").getBytes(UTF_8));
        System.out.flush();
    }
}

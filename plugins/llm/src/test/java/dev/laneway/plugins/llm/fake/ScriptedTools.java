package dev.laneway.plugins.llm.fake;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * The test's side of {@link McpServerMain}: how to start it, and the calls of its tools {@code hold} and {@code block}, which wait until
 * the test releases them. It serves any number of server processes, so it outlasts a restart of the gateway.
 */
public final class ScriptedTools implements AutoCloseable {
    private final ServerSocket server = new ServerSocket(0, 64, InetAddress.getLoopbackAddress());
    private final BlockingQueue<HeldCall> held = new LinkedBlockingQueue<>();

    private ScriptedTools() throws IOException {}

    public static ScriptedTools start() {
        try {
            ScriptedTools tools = new ScriptedTools();
            Thread.startVirtualThread(tools::accept);
            return tools;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The value for {@code runtimes.llm.mcpServers.<name>}. */
    public Map<String, Object> config() {
        // A JVM on a loaded machine can take longer to start than turns wait by default.
        return Map.of("command", command(), "args", arguments(), "startWaitSeconds", 60);
    }

    public String command() {
        return Path.of(System.getProperty("java.home"), "bin", "java").toString();
    }

    public List<String> arguments() {
        String classPath = Stream.of(McpServerMain.class, JsonMapper.class, JsonParser.class, JsonProperty.class)
                .map(ScriptedTools::locationOf)
                .collect(Collectors.joining(File.pathSeparator));
        return List.of(
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-cp",
                classPath,
                McpServerMain.class.getName(),
                Integer.toString(server.getLocalPort()));
    }

    /** Waits for the next call of {@code hold} or {@code block}. */
    public HeldCall next() throws InterruptedException {
        return Patience.take(held, "a call of the tool hold");
    }

    @Override
    public void close() throws IOException {
        server.close();
    }

    private void accept() {
        try {
            while (true) {
                Socket socket = server.accept();
                Thread.startVirtualThread(() -> serve(socket));
            }
        } catch (IOException closed) {
            // Closing the server is how this loop ends.
        }
    }

    private void serve(Socket socket) {
        CountDownLatch ended = new CountDownLatch(1);
        try (socket) {
            BufferedReader lines = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                held.add(new HeldCall(JsonMapper.shared().readTree(line), socket, ended));
            }
        } catch (IOException reset) {
            // A killed server resets the connection, which ends the call like any other close.
        }
        ended.countDown();
    }

    private static String locationOf(Class<?> type) {
        try {
            return Path.of(type.getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI())
                    .toString();
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    /** A tool call that is under way. */
    public static final class HeldCall {
        private final JsonNode call;
        private final Socket socket;
        private final CountDownLatch ended;

        private HeldCall(JsonNode call, Socket socket, CountDownLatch ended) {
            this.call = call;
            this.socket = socket;
            this.ended = ended;
        }

        public JsonNode arguments() {
            return call.path("arguments");
        }

        /** The id of the server's process. */
        public long pid() {
            return call.path("pid").asLong();
        }

        public void reportProgress(double amount) throws IOException {
            send(amount);
        }

        public void release(String result) throws IOException {
            send(result);
        }

        /** Waits until the call is answered or cancelled, or its server is dead. */
        public void awaitEnd() throws InterruptedException {
            Patience.await(ended, "the end of the held call");
        }

        private void send(Object value) throws IOException {
            socket.getOutputStream().write((JsonMapper.shared().writeValueAsString(value) + "\n").getBytes(UTF_8));
        }
    }
}

package dev.laneway.plugins.llm.real;

import static java.net.http.HttpRequest.BodyPublishers.ofByteArray;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A real model server with the {@link TinyModel}, on the loopback interface and with no use of any network. */
public final class RealServer implements AutoCloseable {
    /** The model's name, on either server. */
    public static final String MODEL = "tiny";

    /** On Ollama, the same model with a template that has no tools. */
    public static final String MODEL_WITHOUT_TOOLS = "plain";

    /** Where the scripts in {@code .ci} install programs. */
    public static final Path CACHE = variable("LANEWAY_CI_CACHE")
            .orElseGet(() -> variable("XDG_CACHE_HOME")
                    .orElse(Path.of(System.getProperty("user.home"), ".cache"))
                    .resolve("laneway-ci"));

    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();
    private final Process process;
    private final String url;
    private final Path log;

    private RealServer(ProcessBuilder command, int port, Path directory) throws IOException {
        url = "http://127.0.0.1:" + port;
        log = directory.resolve("server.log");
        process = command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        // In case a test fails before it can close the server.
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    public static RealServer llama(Path directory, int window) throws IOException {
        int port = freePort();
        ProcessBuilder command = command("llama/bin/llama-server", directory);
        command.command()
                .addAll(List.of(
                        "--model",
                        TinyModel.write(directory.resolve("tiny.gguf")).toString()));
        String options = "--host 127.0.0.1 --port %d --ctx-size %d --parallel 1 --threads 1 --jinja --offline"
                .formatted(port, window);
        command.command().addAll(List.of(options.split(" ")));
        return new RealServer(command, port, directory).awaitAnswerAt("/health");
    }

    public static RealServer ollama(Path directory) throws IOException, InterruptedException, NoSuchAlgorithmException {
        int port = freePort();
        ProcessBuilder command = command("ollama/bin/ollama", directory);
        command.command().add("serve");
        command.environment().put("OLLAMA_HOST", "127.0.0.1:" + port);
        command.environment().put("OLLAMA_MODELS", directory.resolve("models").toString());
        command.environment().put("OLLAMA_NO_CLOUD", "1");
        RealServer server = new RealServer(command, port, directory).awaitAnswerAt("/api/version");
        byte[] model = Files.readAllBytes(TinyModel.write(directory.resolve("tiny.gguf")));
        String digest = "sha256:"
                + HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(model));
        server.post("/api/blobs/" + digest, model);
        server.create(MODEL, digest, TinyModel.OLLAMA_TEMPLATE);
        server.create(MODEL_WITHOUT_TOOLS, digest, TinyModel.OLLAMA_TEMPLATE_WITHOUT_TOOLS);
        return server;
    }

    /** The value for {@code runtimes.llm.mcpServers.everything}: the real MCP server whose tool the model calls. */
    public static Map<String, Object> everything() {
        Path command = CACHE.resolve("tool-servers/node_modules/.bin/mcp-server-everything");
        assertThat(command).as("run .ci/install-tool-servers").isExecutable();
        return Map.of("command", command.toString(), "args", List.of("stdio"));
    }

    /** The server's root. */
    public String url() {
        return url;
    }

    public JsonNode get(String path) throws IOException, InterruptedException {
        return JsonMapper.shared().readTree(send(HttpRequest.newBuilder(URI.create(url + path))));
    }

    /** All that the server has written. */
    public String log() throws IOException {
        return new String(Files.readAllBytes(log), UTF_8);
    }

    /** Ollama runs each model in a process of its own, which would outlive it. */
    @Override
    public void close() {
        List<ProcessHandle> runners = process.descendants().toList();
        process.destroyForcibly().onExit().join();
        runners.forEach(ProcessHandle::destroyForcibly);
        client.shutdownNow();
    }

    private static ProcessBuilder command(String program, Path home) {
        assertThat(CACHE.resolve(program)).as("run .ci/install-models").isExecutable();
        ProcessBuilder command = new ProcessBuilder(CACHE.resolve(program).toString());
        command.environment().clear();
        command.environment().put("HOME", home.toString());
        return command;
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    private RealServer awaitAnswerAt(String path) throws IOException {
        await().atMost(Duration.ofMinutes(2))
                .ignoreExceptions()
                .until(() -> !process.isAlive() || get(path).isObject());
        assertThat(process.isAlive()).as(log()).isTrue();
        return this;
    }

    private void create(String name, String digest, String template) throws IOException, InterruptedException {
        // More threads than free cores make every token wait for the scheduler.
        Map<String, ?> model = Map.of(
                "model",
                name,
                "files",
                Map.of("tiny.gguf", digest),
                "template",
                template,
                "parameters",
                Map.of("num_thread", 1),
                "stream",
                false);
        post("/api/create", JsonMapper.shared().writeValueAsBytes(model));
    }

    private void post(String path, byte[] body) throws IOException, InterruptedException {
        send(HttpRequest.newBuilder(URI.create(url + path)).POST(ofByteArray(body)));
    }

    private String send(HttpRequest.Builder request) throws IOException, InterruptedException {
        HttpResponse<String> response = client.send(request.build(), HttpResponse.BodyHandlers.ofString());
        if (response.statusCode() >= 300) {
            throw new IOException("HTTP " + response.statusCode() + ": " + response.body());
        }
        return response.body();
    }

    private static Optional<Path> variable(String name) {
        return Optional.ofNullable(System.getenv(name))
                .filter(value -> !value.isEmpty())
                .map(Path::of);
    }
}

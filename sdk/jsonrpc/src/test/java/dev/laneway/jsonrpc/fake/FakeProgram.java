package dev.laneway.jsonrpc.fake;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laneway.testkit.Fault;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * A JSON-RPC program whose state is in the test. Its command is a real process, a script that joins its standard streams
 * to a socket on loopback, so it can be started, killed and started again.
 */
public abstract class FakeProgram implements AutoCloseable {
    private static final String SCRIPT = """
            #!/usr/bin/env bash
            exec 3<>/dev/tcp/127.0.0.1/PORT
            echo "$$ $*" >&3
            while IFS= read -r line <&3 && [ -n "$line" ]; do echo "$line" >&2; done
            # It collects both copiers, since an orphan that nobody collects would hold up every stop.
            trap : TERM
            cat <&0 >&3 2>/dev/null & requests=$!
            cat <&3 2>/dev/null & answers=$!
            wait $answers
            kill $requests $answers 2>/dev/null
            wait
            """;

    protected final Path directory;

    private final ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final List<Connection> connections = new CopyOnWriteArrayList<>();
    private final List<Call> calls = new CopyOnWriteArrayList<>();
    private final List<Fault<Call, Answer>> faults = new CopyOnWriteArrayList<>();
    private final List<String> refusals = new CopyOnWriteArrayList<>();

    protected FakeProgram() throws IOException {
        directory = Files.createTempDirectory("fake-program").toRealPath();
        Files.writeString(Path.of(command()), SCRIPT.replace("PORT", "" + server.getLocalPort()));
        Files.setPosixFilePermissions(Path.of(command()), PosixFilePermissions.fromString("rwx------"));
        Thread.ofPlatform().daemon().start(this::accept);
    }

    /** What the program does before it reads requests. If this gives false, it exits. */
    protected abstract boolean begin(Connection connection) throws InterruptedException;

    /** Carries a request out, on a thread of its own. To {@link #require} what is false refuses it. */
    protected abstract Answer perform(Connection connection, Call call);

    protected void ended(Connection connection) {}

    public final String command() {
        return directory.resolve("program").toString();
    }

    /** Every process that was started, in order. */
    public final List<Connection> connections() {
        return List.copyOf(connections);
    }

    public final List<Call> calls(String method) {
        return calls.stream().filter(call -> call.method().equals(method)).toList();
    }

    /** The requests that broke one of the program's rules. */
    public final List<String> refusals() {
        return List.copyOf(refusals);
    }

    /** A fault for this method. Where it would break a connection, the process exits. */
    public final Fault<Call, Answer> on(String method) {
        Fault<Call, Answer> fault = new Fault<>(call -> call.method().equals(method));
        faults.add(fault);
        return fault;
    }

    @Override
    public final void close() throws IOException {
        server.close();
        faults.forEach(Fault::abandon);
        connections.forEach(Connection::exit);
        try (Stream<Path> files = Files.walk(directory)) {
            files.sorted(Comparator.reverseOrder())
                    .forEach(file -> file.toFile().delete());
        }
    }

    protected static void require(boolean condition, String rule) {
        if (!condition) {
            throw new IllegalArgumentException(rule);
        }
    }

    /** Requires that each parameter is one of these, and of its type. */
    protected static void requireOnly(Call call, Map<String, Predicate<JsonNode>> types) {
        call.parameters()
                .forEachEntry((name, value) ->
                        require(types.getOrDefault(name, unknown -> false).test(value), "unknown or mistyped " + name));
    }

    private void accept() {
        try {
            while (true) {
                Socket socket = server.accept();
                Thread.ofPlatform().daemon().start(() -> serve(socket));
            }
        } catch (IOException closed) {
            // The test is over.
        }
    }

    private void serve(Socket socket) {
        try (socket) {
            socket.setTcpNoDelay(true);
            BufferedReader lines = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
            String greeting = lines.readLine();
            if (greeting != null) {
                converse(new Connection(socket, greeting), lines);
            }
        } catch (IOException | InterruptedException killed) {
            // So a process may end.
        }
    }

    private void converse(Connection connection, BufferedReader lines) throws IOException, InterruptedException {
        connections.add(connection);
        try {
            if (begin(connection)) {
                connection.print("");
                lines.lines().forEach(line -> Thread.ofPlatform().daemon().start(() -> answer(connection, line)));
            }
        } catch (UncheckedIOException killed) {
            throw killed.getCause();
        } finally {
            ended(connection);
        }
    }

    private void answer(Connection connection, String line) {
        JsonNode request = JsonMapper.shared().readTree(line);
        Call call = new Call(request.path("method").asString(), request.path("params"));
        calls.add(call);
        Supplier<Answer> checked = () -> {
            try {
                require(request.path("jsonrpc").asString("").equals("2.0"), "jsonrpc must be 2.0");
                require(call.parameters().isObject(), "params must be an object");
                return perform(connection, call);
            } catch (IllegalArgumentException broken) {
                refusals.add(call.method() + ": " + broken.getMessage());
                return Answer.error(-32602, String.valueOf(broken.getMessage()));
            }
        };
        faults.stream()
                .filter(fault -> fault.claims(call))
                .findFirst()
                .map(fault -> fault.apply(checked))
                .orElseGet(() -> Optional.of(checked.get()))
                .ifPresentOrElse(
                        answer -> connection.write(
                                Map.of("jsonrpc", "2.0", "id", request.path("id"), answer.name(), answer.value())),
                        connection::exit);
    }
}

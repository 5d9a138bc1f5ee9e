package dev.laneway.benchmarks.cluster;

import dev.laneway.postgres.PostgresSettings;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One home of the built program, with the cluster's default settings. */
final class Node implements AutoCloseable {
    static final int SLOTS = 8;
    static final String TOKEN = "a-token-for-measuring";

    final int number;
    private final Path launcher;
    private final Path home;
    private final int port;
    private @Nullable Process process;

    Node(int number, Path launcher, Path directory, PostgresSettings database, SlowModel model) throws IOException {
        this.number = number;
        this.launcher = launcher;
        home = Files.createDirectories(directory.resolve("node" + number));
        int clusterPort;
        try (ServerSocket first = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                ServerSocket second = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = first.getLocalPort();
            clusterPort = second.getLocalPort();
        }
        Files.writeString(home.resolve("laneway.json5"), """
                { store: { url: "%s", user: "%s", password: "%s" },
                  cluster: { host: "127.0.0.1", port: %d }, gateway: { port: %d },
                  agents: { defaults: { maxConcurrent: %d } },
                  channels: { http: { clients: { load: { token: "%s" } } } },
                  runtimes: { llm: { model: "slow", baseUrl: "%s" } } }
                """.formatted(
                        database.url(),
                        database.user(),
                        database.password(),
                        clusterPort,
                        port,
                        SLOTS,
                        TOKEN,
                        model.urlFor(number)));
    }

    URI webhook() {
        return URI.create("http://127.0.0.1:" + port + "/hooks/http");
    }

    void start() throws IOException {
        process = command("serve")
                .redirectErrorStream(true)
                .redirectOutput(Redirect.appendTo(home.resolve("log").toFile()))
                .start();
    }

    /** Sends SIGTERM. */
    void stop() {
        running().destroy();
    }

    void kill() {
        running().destroyForcibly();
    }

    void awaitEnd() {
        running().onExit().join();
    }

    /** Whether it says that so many nodes are up and no others, and that they share all the shards evenly. */
    boolean seesEvenlyShared(int count) throws IOException {
        if (!running().isAlive()) {
            throw new IllegalStateException("Node " + number + " has ended:\n" + Files.readString(home.resolve("log")));
        }
        Process status =
                command("status", "--json").redirectError(Redirect.DISCARD).start();
        JsonNode json = JsonMapper.shared().readTree(status.getInputStream().readAllBytes());
        return json.path("nodes").size() == count
                && json.path("nodes")
                        .valueStream()
                        .allMatch(node -> node.path("state").asString().equals("up")
                                && node.path("shards").size()
                                        == json.path("shards").asInt() / count);
    }

    @Override
    public void close() {
        if (process != null) {
            kill();
            awaitEnd();
        }
    }

    private Process running() {
        return Objects.requireNonNull(process);
    }

    private ProcessBuilder command(String... arguments) {
        ProcessBuilder command = new ProcessBuilder(launcher.toString());
        command.command().addAll(List.of(arguments));
        command.environment().keySet().retainAll(List.of("PATH", "HOME", "XDG_CACHE_HOME", "JAVA_OPTS"));
        command.environment().put("JAVA_HOME", System.getProperty("java.home"));
        command.environment().put("LANEWAY_HOME", home.toString());
        return command;
    }
}

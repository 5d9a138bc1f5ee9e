package dev.laneway.acceptance.rig;

import static dev.laneway.acceptance.rig.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.gateway.protocol.Endpoint;
import dev.laneway.postgres.PostgresSettings;
import dev.laneway.postgres.testing.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** The nodes of one cluster, numbered from 1. Each has a home and a port of its own, which it keeps across restarts. */
public final class Nodes implements AutoCloseable {
    private final List<Program> programs = new ArrayList<>();
    private final List<Integer> ports = new ArrayList<>();

    public Nodes(Path directory, PostgresSettings database, int count) throws IOException {
        for (int node = 1; node <= count; node++) {
            ports.add(Ports.free());
            programs.add(on(database, new Program(Files.createDirectories(directory.resolve("node" + node))))
                    .set("cluster.host", "127.0.0.1")
                    .set("cluster.port", port(node)));
        }
    }

    /** Has a program keep its store in this database. */
    public static Program on(PostgresSettings database, Program program) {
        return program.set("store.url", database.url())
                .set("store.user", database.user())
                .set("store.password", database.password());
    }

    public List<Integer> numbers() {
        return IntStream.rangeClosed(1, programs.size()).boxed().toList();
    }

    public Program get(int node) {
        return programs.get(node - 1);
    }

    /** Where the other nodes reach it. */
    public int port(int node) {
        return ports.get(node - 1);
    }

    public Nodes each(Consumer<Program> change) {
        programs.forEach(change);
        return this;
    }

    /** Starts them all at once, and waits until the cluster is whole. */
    public void serve() throws IOException {
        for (Program program : programs) {
            program.beginToServe();
        }
        programs.forEach(Program::awaitListening);
        awaitWhole();
    }

    public boolean isListening(int node) {
        return Endpoint.find(get(node).home()).isPresent();
    }

    /** Waits until every node says that all nodes are up, that each has shards, and that each shard has a node. */
    public void awaitWhole() {
        eventually(Duration.ofMillis(300), () -> {
            for (Program program : programs) {
                if (!program.gateway().handle().isAlive()) {
                    throw new IllegalStateException("The node in " + program.home() + " has ended by itself.");
                }
            }
            programs.forEach(program -> assertWhole(status(program)));
        });
    }

    @Override
    public void close() {
        programs.forEach(Program::close);
    }

    private static JsonNode status(Program program) {
        try {
            Client client = program.listen(event -> {});
            try {
                return client.call("status", Map.of());
            } finally {
                client.hangUp();
            }
        } catch (RuntimeException notYet) {
            throw new AssertionError("The node in " + program.home() + " gives no status", notYet);
        }
    }

    private void assertWhole(JsonNode status) {
        assertThat(status.path("nodes"))
                .hasSameSizeAs(programs)
                .allMatch(node -> node.path("state").asString().equals("up"))
                .noneMatch(node -> node.path("shards").isEmpty());
        assertThat(status.path("nodes")
                        .valueStream()
                        .flatMap(node -> node.path("shards").valueStream()))
                .hasSize(status.required("shards").asInt());
    }
}

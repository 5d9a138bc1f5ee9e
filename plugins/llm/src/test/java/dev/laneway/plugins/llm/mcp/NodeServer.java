package dev.laneway.plugins.llm.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.llm.real.RealServer;
import dev.laneway.sdk.process.ChildCommand;
import dev.laneway.sdk.process.ChildProcess;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** A real server on loopback, from what {@code .ci/install-tool-servers} has installed. */
record NodeServer(ChildProcess process, int port) implements AutoCloseable {
    static Path modules() {
        Path modules = RealServer.CACHE.resolve("tool-servers/node_modules");
        assertThat(modules).as("Run .ci/install-tool-servers first").isDirectory();
        return modules;
    }

    static String program(String server) {
        return modules().resolve(".bin/mcp-server-" + server).toString();
    }

    static String script(String name) {
        return Path.of("src/test/resources/mcp", name).toAbsolutePath().toString();
    }

    /** @param port 0 for any that is free */
    static NodeServer start(String script, String argument, int port) throws IOException {
        ChildProcess process = ChildCommand.of("node", List.of("--require", script("loopback.cjs"), script, argument))
                .withEnvironment(Map.of("PORT", "" + port, "NODE_PATH", "" + modules()))
                .start();
        CompletableFuture<Integer> bound = new CompletableFuture<>();
        Thread.ofPlatform().daemon().start(() -> {
            new BufferedReader(new InputStreamReader(process.output(), UTF_8))
                    .lines()
                    .filter(line -> line.startsWith("port "))
                    .forEach(line -> bound.complete(Integer.parseInt(line.substring(5))));
            process.close();
            bound.completeExceptionally(new IOException(process.errorTail()));
        });
        return new NodeServer(process, bound.join());
    }

    String url() {
        return "http://127.0.0.1:" + port + "/mcp";
    }

    @Override
    public void close() {
        process.close();
    }
}

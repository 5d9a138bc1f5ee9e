package dev.laneway.benchmarks.gateway;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;

/** A gateway that is measured, and how to start it with 8 slots against the model. */
sealed interface Contender {
    String TOKEN = "a-token-for-measuring";

    /** As long as OpenClaw's own, so that the requests are of like size. */
    String SYSTEM_PROMPT = "You are a helpful agent. ".repeat(1700);

    String name();

    /** The turns of a round with one session; a round with 16 has half as many in each. */
    default int turns() {
        return 100;
    }

    /** Writes what it needs into its home. */
    ProcessBuilder prepare(Path home, int port, String modelUrl) throws IOException;

    /** With nothing of this process's environment that could change how it runs. */
    private static ProcessBuilder command(Path home, Map<String, String> variables, String... words) {
        ProcessBuilder command = new ProcessBuilder(words).directory(home.toFile());
        command.environment().keySet().retainAll(List.of("PATH", "JAVA_OPTS"));
        command.environment().put("HOME", home.toString());
        command.environment().put("JAVA_HOME", System.getProperty("java.home"));
        command.environment().putAll(variables);
        return command;
    }

    private static Path write(Path file, String text) throws IOException {
        return Files.setPosixFilePermissions(
                Files.writeString(file, text), PosixFilePermissions.fromString("rw-------"));
    }

    record Laneway(String name, Path launcher) implements Contender {
        @Override
        public ProcessBuilder prepare(Path home, int port, String modelUrl) throws IOException {
            Path own = Files.createDirectories(home.resolve("laneway"));
            var unused = write(own.resolve("laneway.json5"), """
                    { gateway: { port: %d, auth: { token: "%s" } },
                      agents: { defaults: { maxConcurrent: 8 } },
                      runtimes: { llm: { model: "echo", baseUrl: "%s", systemPrompt: "%s" } } }
                    """.formatted(port, TOKEN, modelUrl, SYSTEM_PROMPT));
            return command(home, Map.of("LANEWAY_HOME", own.toString()), launcher.toString(), "serve");
        }
    }

    record OpenClaw(Path program) implements Contender {
        @Override
        public String name() {
            return "OpenClaw";
        }

        @Override
        public int turns() {
            return 10;
        }

        @Override
        public ProcessBuilder prepare(Path home, int port, String modelUrl) throws IOException {
            Path config = write(home.resolve("openclaw.json"), """
                    { gateway: { mode: "local", bind: "loopback", port: %d, auth: { mode: "token", token: "%s" } },
                      update: { checkOnStart: false }, telemetry: { enabled: false }, browser: { enabled: false },
                      discovery: { mdns: { mode: "off" } }, memory: { search: { enabled: false } },
                      models: { mode: "replace", catalogRefresh: { enabled: false }, providers: { local: {
                        baseUrl: "%s", apiKey: "none", api: "openai-completions",
                        models: [{ id: "echo", name: "Echo", contextWindow: 1000000, maxTokens: 4096 }] } } },
                      agents: { defaults: { model: { primary: "local/echo" }, maxConcurrent: 8, skipBootstrap: true,
                        heartbeat: { every: "0m" } } } }
                    """.formatted(port, TOKEN, modelUrl));
            Map<String, String> variables = Map.of(
                    "OPENCLAW_CONFIG_PATH", config.toString(),
                    "OPENCLAW_STATE_DIR", home.resolve("state").toString(),
                    "OPENCLAW_NO_RESPAWN", "1",
                    "OPENCLAW_NO_AUTO_UPDATE", "1",
                    "OPENCLAW_DISABLE_BONJOUR", "1",
                    "DO_NOT_TRACK", "1");
            return command(home, variables, program.toString(), "gateway");
        }
    }

    record Relay() implements Contender {
        @Override
        public String name() {
            return "Bare relay";
        }

        @Override
        public ProcessBuilder prepare(Path home, int port, String modelUrl) {
            return command(
                    home,
                    Map.of(),
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    "-XX:+UseSerialGC",
                    "-cp",
                    requireNonNullElse(System.getProperty("java.class.path"), ""),
                    BareRelay.class.getName(),
                    Integer.toString(port),
                    modelUrl);
        }
    }
}
